#include "analysis/studies/common/rule_use.h"

#include "analysis/statistics/estimate.h"
#include "sim/base/settings/players.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

bool has_fired(const Trial& trial, const RuleInForce& rule) {
  return trial.tally.sum(own_metric(trial, rule.fired).figure) > 0;
}

Twins twins_of(const Trial& trial, const RuleInForce& rule) {
  return {trial.variant, trial.variant.with("", {{{"house", rule.name, "on"}, false}})};
}

const Trial* baseline_of(const Trial& trial, std::span<const Trial> trials) {
  if (!trial.reference) return nullptr;
  const auto found = std::ranges::find(trials, trial.reference, &Trial::setup);
  return found == trials.end() ? nullptr : &*found;
}

/// A rule that fired may still have changed nothing: it answered a question that didn't matter, or another
/// rule overrode it.
std::optional<Divergence> divergence_by(const RuleInForce& rule, const Trial& trial, const Trial* baseline,
                                        Runner& runner) {
  const std::uint64_t games = trial.tally.games();
  if (!has_fired(trial, rule)) return Divergence{.games = games};
  try {
    const Twins twins = twins_of(trial, rule);
    if (baseline != nullptr && divergence_of(trial).games == games &&
        baseline->variant.resolved_settings().values() == twins.without.resolved_settings().values())
      return divergence_of(trial);
    // A small part of the trial's own cost.
    return play_twins(twins, std::clamp<std::uint64_t>(games / 32, block_size, 1000),
                      std::min<std::uint64_t>(games, 16'000), runner);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// A rule's own metrics follow its count of uses.
bool has_recorded(const Trial& trial, const RuleInForce& rule) {
  const std::vector<OwnMetric>& metrics = trial.run_settings().metrics;
  for (int at = rule.fired + 1; at < std::ssize(metrics) && metrics[at].is_optional; ++at) {
    if (!std::isnan(estimate(trial.tally, own_metric(trial, at)).value)) return true;
  }
  return false;
}

}  // namespace

std::vector<int> bound_by(const Value& players, const RunSettings& run) {
  const std::vector<std::string> names = run.names();
  std::vector<std::string> named = {to_plain(players)};
  if (players.is<Value::List>()) {
    named.clear();
    for (const Value& item : players.as<Value::List>()) named.push_back(to_plain(item));
  } else if (std::ranges::count(names, named.front()) == 0) {
    named = split(named.front(), ',');
  }
  std::vector<int> bound;
  for (int at = 0; at < run.player_count(); ++at) {
    const auto means_them = [&](const std::string& who) {
      return same_name(trim(who), "all") || std::cmp_equal(find_player(trim(who), names, {}), at);
    };
    if (std::ranges::any_of(named, means_them)) bound.push_back(at);
  }
  return bound;
}

std::map<std::string, std::vector<RuleUse>> by_rule(std::span<const RuleUse> uses) {
  std::map<std::string, std::vector<RuleUse>> groups;
  for (const RuleUse& use : uses) groups[use.rule->name].push_back(use);
  return groups;
}

std::vector<RuleUse> find_rule_uses(std::span<const Trial> trials, Runner& runner) {
  std::vector<RuleUse> uses;
  for (const Trial& trial : trials) {
    if (is_stalled(trial.tally)) continue;
    for (const RuleInForce& rule : trial.run_settings().house_rules) {
      if (const auto found = divergence_by(rule, trial, baseline_of(trial, trials), runner))
        uses.push_back({&trial, &rule, *found, has_fired(trial, rule), has_recorded(trial, rule)});
    }
  }
  return uses;
}

std::optional<std::string> strategy_for_untested(std::span<const Trial> trials, std::span<const RuleUse> uses,
                                                 Runner& runner) {
  // Where the strategy is what varies, it can't be set for all.
  for (const Trial& trial : trials) {
    for (const Assignment& change : trial.variant.varied) {
      if (change.key.back() == "strategy") return std::nullopt;
    }
  }
  constexpr std::size_t most_piloted = 4;
  std::vector<Twins> idle;
  for (const auto& [name, of_rule] : by_rule(uses)) {
    if (idle.size() < most_piloted && std::ranges::none_of(of_rule, &RuleUse::changed_games))
      idle.push_back(twins_of(*of_rule.front().trial, *of_rule.front().rule));
  }
  for (const Trial& trial : trials) {
    const Trial* baseline = baseline_of(trial, trials);
    if (idle.size() < most_piloted && baseline != nullptr && divergence_of(trial).changed == 0)
      idle.push_back({trial.variant, baseline->variant});
  }
  return strategy_that_uses(idle, runner);
}

}  // namespace popsim
