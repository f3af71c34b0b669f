#pragma once

#include <optional>

#include "analysis/experiment/skips.h"
#include "analysis/studies/common/caveats.h"
#include "analysis/studies/common/posterior_forecast.h"
#include "analysis/studies/common/precision.h"
#include "analysis/studies/common/requirements.h"
#include "analysis/studies/common/rule_use.h"
#include "analysis/studies/common/stalls.h"

namespace popsim {

/// What every study that plays finds, whatever its question.
struct Results {
  std::span<const Trial> trials;  ///< The trials that the answer is drawn from.
  std::span<const Skipped> skipped{};
  PosteriorForecast forecast{};
  std::vector<Stall> stalls{};
  std::vector<RuleUse> rule_uses{};
  std::optional<std::string> testing_strategy{};  ///< One that would use what these games left untested.
  std::vector<RequirementCheck> requirements{};
  std::optional<bool> is_decided{};  ///< Of a run that stops once it is.
  Caveats caveats{};
  std::optional<Imprecision> imprecision{};
};

}  // namespace popsim
