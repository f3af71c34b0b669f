// A change counts as tested only if some game went differently from the same game without it. One that never
// came into play looks harmless, and must be called untested.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "analysis/studies/common/trial.h"

namespace popsim {

/// How many games ended otherwise than their twins, in winners, scores, length, time or changes of lead.
struct Divergence {
  std::uint64_t changed = 0;
  std::uint64_t games = 0;
  bool stalls = false;
};

/// The built-in strategy whose tables best tell apart, in short pilots, the planned trials that seem
/// identical to their baselines.
[[nodiscard]] std::optional<std::string> strategy_for_idle(std::span<const Trial> planned, Runner& runner);

/// For each player, all that could set that player apart: the settings, and the house rules that bind them.
[[nodiscard]] std::vector<Value::Map> traits_by_player(const Variant& variant);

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
