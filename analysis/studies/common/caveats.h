// What would make true figures lead to the wrong decision.
#pragma once

#include <optional>

#include "analysis/statistics/measure.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

/// A setting in question that never came into play.
struct UnusedSetting {
  Setting setting;
  Measure needed;                         ///< What the games had none of.
  std::optional<std::string> strategy{};  ///< One whose games have some.
};

/// A limit in question that a lower one hides. One of the two is a rule, and the other a strategy's option.
struct HiddenLimit {
  Setting hidden;
  Setting binding;
  double hidden_value = 0;
  double binding_value = 0;
  std::string strategy;
};

/// A strategy that never answers what its rivals do in a trial.
struct ExposedWeakness {
  const Trial* trial = nullptr;
  std::string strategy;
  StrategyInfo::Weakness weakness;
  bool is_in_every_trial = false;  ///< If not, the strategy is what varies.
};

struct Caveats {
  std::vector<UnusedSetting> unused;
  std::vector<HiddenLimit> limits;
  std::vector<ExposedWeakness> weaknesses;
};

/// Only if the user `chose_players` does it look for their weaknesses, and for better ones.
[[nodiscard]] Caveats find_caveats(std::span<const Trial> trials, bool chose_players, Runner& runner);

}  // namespace popsim
