// What every study that plays finds besides its own answer: all that would make true figures mislead.
#pragma once

#include "analysis/experiment/design.h"
#include "analysis/studies/common/posterior_forecast.h"
#include "analysis/studies/common/twins.h"

namespace popsim {

/// A trial whose games stall.
struct Stall {
  const Trial* trial = nullptr;
  double share = 0;              ///< Of its games that were unfinished.
  std::uint64_t probed = 0;      ///< The games played in search of a cure, which only the first few get.
  std::vector<Variant> cures{};  ///< Each undoes one rule or setting, and all those games then end.
};

/// A setting in question that never came into play.
struct UnusedSetting {
  Setting setting;
  Measure needed;  ///< What the games had none of.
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

struct Results {
  std::span<const Trial> trials;  ///< The trials that the answer is drawn from.
  std::span<const Skipped> skipped{};
  PosteriorForecast forecast{};
  std::vector<Stall> stalls{};
  std::vector<RuleUse> rule_uses{};
  std::vector<UnusedSetting> unused{};
  std::vector<HiddenLimit> limits{};
  std::vector<ExposedWeakness> weaknesses{};
  std::optional<std::string> testing_strategy{};  ///< One that would use what these games left untested.
  std::vector<RequirementCheck> requirements{};
  std::optional<bool> is_decided{};  ///< Of a run that stops once it is.
  std::optional<Imprecision> imprecision{};
};

[[nodiscard]] std::vector<Stall> find_stalls(std::span<const Trial> trials, Runner& runner);

/// Adds the unused settings and hidden limits. Only if the user `chose_players` does it look for their
/// weaknesses, and for better ones.
void add_caveats(Results& results, std::span<const Trial> trials, bool chose_players, Runner& runner);

}  // namespace popsim
