#include "analysis/studies/common/twins.h"

#include <algorithm>

#include "analysis/experiment/paths.h"
#include "analysis/statistics/estimate.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// Two variants of as many players and one seed, which differ by the change in question.
struct Twins {
  Variant with;
  Variant without;
};

/// Of a trial's games from those of its reference.
Divergence divergence_of(const Trial& trial) {
  const Tally::Totals totals = trial.tally.totals(Figure::other_outcome);
  return {static_cast<std::uint64_t>(totals.sum), static_cast<std::uint64_t>(totals.games),
          is_stalled(trial.tally)};
}

/// Plays `first` games of both, and more until one differs or there are `most`. None if a game fails.
std::optional<Divergence> play_twins(const Twins& twins, std::uint64_t first, std::uint64_t most,
                                     Runner& runner) {
  // The twin is played only as the reference. It is listed so that a failure can be traced to it.
  std::array trials = {auxiliary(twins.with), auxiliary(twins.without)};
  auto& [trial, twin] = trials;
  trial.reference = twin.setup;
  twin.target = 0;
  try {
    for (std::uint64_t games = first;; games *= 4) {
      trial.target = std::min(games, most);
      play_trials(runner, trials);
      if (const Divergence found = divergence_of(trial); found.changed > 0 || games >= most) return found;
    }
  } catch (const GameFailed&) {
    return std::nullopt;
  }
}

std::optional<Divergence> pilot(const Twins& twins, Runner& runner) {
  constexpr std::uint64_t most_games = 256;
  return play_twins(twins, block_size, std::min(most_games, twins.with.run_settings().games), runner);
}

/// Players who change this share of games use a rule enough to test it.
constexpr double ample_use = 0.2;

/// From 0, if no game changes or if games stall, to 1 for ample use.
double use_among(const std::string& strategy, const Twins& twins, Runner& runner) {
  try {
    const Variant one = twins.with.with("", {everyone_plays(strategy)});
    const Variant other = twins.without.with("", {everyone_plays(strategy)});
    const auto use_in = [&](const Twins& pair) {
      const std::optional<Divergence> found = pilot(pair, runner);
      if (!found || found->stalls) return 0.0;
      return std::min(1.0,
                      static_cast<double>(found->changed) / static_cast<double>(found->games) / ample_use);
    };
    // A pilot sees only the stalls of its first variant.
    return use_in({one, other}) > 0 ? use_in({other, one}) : 0;
  } catch (const InputError&) {
    return 0;
  }
}

/// Of equals, it is the one most like a person who knows the game.
std::optional<std::string> strategy_that_uses(std::span<const Twins> idle, Runner& runner) {
  if (idle.empty()) return std::nullopt;
  using enum StrategyInfo::Role;
  const std::vector<StrategyInfo> strategies = idle.front().with.run_settings().game->strategies();
  std::optional<std::string> best;
  double most = 0;
  for (const StrategyInfo::Role role : {best_by_hand, other, usual, strongest, simplest}) {
    // Random play runs into everything, and says least about people.
    if (role == simplest && best) break;
    for (const StrategyInfo& strategy : strategies) {
      if (strategy.role != role || most >= static_cast<double>(idle.size())) continue;
      double use = 0;
      for (const Twins& twins : idle) use += use_among(strategy.name, twins, runner);
      if (use > most) best = strategy.name;
      most = std::max(most, use);
    }
  }
  return best;
}

bool has_fired(const Trial& trial, const RuleInForce& rule) {
  return trial.tally.sum(own_metric(trial, rule.fired).figure) > 0;
}

Twins twins_of(const Trial& trial, const RuleInForce& rule) {
  return {trial.variant, trial.variant.with("", {{keys::house_switch(rule.name), false}})};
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

std::optional<std::string> strategy_for_idle(std::span<const Trial> planned, Runner& runner) {
  std::vector<Twins> idle;
  for (const Trial& trial : planned) {
    const Trial* baseline = baseline_of(trial, planned);
    if (baseline == nullptr) continue;
    const Twins twins{trial.variant, baseline->variant};
    if (const auto found = pilot(twins, runner); found && found->changed == 0) idle.push_back(twins);
  }
  return strategy_that_uses(idle, runner);
}

std::vector<Value::Map> traits_by_player(const Variant& variant) {
  const Value values = with_kept_names(variant.resolved_settings().values(), variant.inputs);
  std::vector<Value::Map> traits;
  for (const Value& player : values.find(keys::players.front())->as<Value::List>())
    traits.emplace_back(player.as<Value::Map>()).erase(keys::trait::name);
  for (const RuleInForce& rule : variant.run_settings().house_rules) {
    const Key key = keys::house_switch(rule.name);
    const Value& rules_settings = *values.find(key.front())->find(rule.name);
    for (const int player : rule.players) traits[player][join(key, ".")] = rules_settings;
  }
  return traits;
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
      if (keys::is_trait(change.key, keys::trait::strategy)) return std::nullopt;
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
