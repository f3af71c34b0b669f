#include "analysis/studies/common/twins.h"

#include <algorithm>

#include "analysis/statistics/estimate.h"

namespace popsim {
namespace {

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

}  // namespace

Divergence divergence_of(const Trial& trial) {
  const Tally::Totals totals = trial.tally.totals(Figure::other_outcome);
  return {static_cast<std::uint64_t>(totals.sum), static_cast<std::uint64_t>(totals.games),
          is_stalled(trial.tally)};
}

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

bool seem_identical(const Twins& twins, Runner& runner) {
  const std::optional<Divergence> found = pilot(twins, runner);
  return found && found->changed == 0;
}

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

Assignment everyone_plays(const std::string& strategy) { return {{"players", "all", "strategy"}, strategy}; }

}  // namespace popsim
