// Whether house rules came into play. One that never did looks harmless, and must be called untested.
#pragma once

#include <map>

#include "analysis/studies/common/twins.h"

namespace popsim {

/// The players whom the checked value of house.NAME.players names.
[[nodiscard]] std::vector<int> bound_by(const Value& players, const RunSettings& run);

/// What one rule did to one trial, against the same games with every rule but that one.
struct RuleUse {
  const Trial* trial = nullptr;
  const RuleInForce* rule = nullptr;
  Divergence divergence;
  bool has_fired = false;
  bool has_recorded = false;  ///< Whether the rule gave a value to a metric of its own.

  [[nodiscard]] bool changed_games() const { return divergence.changed > 0; }
};

[[nodiscard]] std::map<std::string, std::vector<RuleUse>> by_rule(std::span<const RuleUse> uses);

/// One for each rule in force in each trial that doesn't stall, and that can be played without it.
[[nodiscard]] std::vector<RuleUse> find_rule_uses(std::span<const Trial> trials, Runner& runner);

/// A strategy that would test the rules which changed no game, and the variants that equal their baselines.
[[nodiscard]] std::optional<std::string> strategy_for_untested(std::span<const Trial> trials,
                                                               std::span<const RuleUse> uses, Runner& runner);

}  // namespace popsim
