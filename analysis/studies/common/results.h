#pragma once

#include <optional>

#include "analysis/experiment/skips.h"
#include "analysis/studies/common/doubt.h"
#include "analysis/studies/common/requirements.h"
#include "analysis/studies/common/rule_use.h"
#include "analysis/studies/common/stalls.h"

namespace popsim {

/// What every study that plays finds, whatever its question.
struct Results {
  std::span<const Trial> trials;  ///< Those that the answer is drawn from.
  std::span<const Skipped> skipped{};
  Doubt doubt{};
  std::vector<Stall> stalls{};
  std::vector<RuleUse> rule_uses{};
  std::optional<std::string> testing_strategy{};  ///< One that would use what these games left untested.
  std::vector<RequirementCheck> requirements{};
  std::optional<bool> is_decided{};  ///< Of a run that stops once it is.
};

}  // namespace popsim
