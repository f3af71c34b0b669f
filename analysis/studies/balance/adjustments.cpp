// What to change once the real games show that a guess about a player was wrong.

#include <numbers>
#include <ranges>

#include "analysis/studies/balance/handicaps.h"
#include "analysis/studies/balance/plans.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// The share of games that any of these players wins.
double wins_between(const Trial& trial, const std::vector<int>& players) {
  std::map<std::string, double> by_side;
  for (const int player : players)
    by_side[trial.run_settings().players[player].side()] = wins_of(trial, player);
  double wins = 0;
  for (const auto& [side, share] : by_side) wins += share;
  return std::min(wins, 1.0);
}

/// The most wins in `games` of which so few or fewer come only about one time in ten, or -1.
int unluckily_few(int games, double share) {
  double chance = std::pow(1 - share, games);
  double so_far = chance;
  int wins = 0;
  for (; so_far <= 0.11 && wins < games; ++wins) {
    chance *= share / std::max(1 - share, 1e-9) * (games - wins) / (wins + 1);
    so_far += chance;
  }
  return wins - 1;
}

/// Finds, by playing, the change of one handicap that comes nearest to doubling a group's odds, or with a
/// `way` of -1 to halving them. None if no change has a fitting effect.
std::optional<Adjustment> best_adjustment(Plans& plans, std::size_t group, int way, int wins,
                                          const Trial& chosen, Runner& runner) {
  constexpr double least_effect = 0.2;  // in doublings of the odds
  const std::vector<int>& players = plans.groups()[group];
  const auto doublings = [&](const Trial& trial) {
    return log_odds_of(wins_between(trial, players)) / std::numbers::ln2;
  };
  std::map<double, Adjustment> by_miss;
  for (std::size_t kind = 0; kind < plans.kind_count(); ++kind) {
    const Setting& setting = plans.setting(kind, group);
    // A further kind of handicap is more to remember, so it must fit far better.
    const double handicap_to_learn = is_a_handicap(setting) ? 0 : 1;
    plans.walk(plans.none(), kind, [&](const Plan& plan, std::size_t steered) {
      if (steered != group) return 0;
      if (plan == plans.none()) return way;
      const std::optional<Trial> probe = try_probe(
          runner, std::min<std::uint64_t>(chosen.tally.games(), 2048), [&] { return *plans.trial_of(plan); });
      if (!probe || is_stalled(probe->tally)) return -way;
      const double effect = way * (doublings(*probe) - doublings(chosen));
      if (effect > least_effect) {
        by_miss.emplace(std::abs(std::log2(effect)) + handicap_to_learn,
                        Adjustment{way > 0, wins, setting.key, probe->variant});
      }
      return effect < 1 ? way : -way;
    });
  }
  return by_miss.empty() ? std::nullopt : std::optional(by_miss.begin()->second);
}

bool has_a_handicap(const Plans& plans, std::size_t group) {
  return std::ranges::any_of(std::views::iota(std::size_t{0}, plans.kind_count()),
                             [&](std::size_t kind) { return is_a_handicap(plans.setting(kind, group)); });
}

}  // namespace

Adjustments find_adjustments(const Trial& chosen, Runner& runner) {
  // These few games are no part of the results, so they stay out of the progress and the count.
  const RunnerOptions& options = runner.options();
  Runner aside({options.threads, options.simd, options.stop, options.cluster});
  Plans plans(chosen.variant);
  Adjustments found{std::max(10, 3 * chosen.run_settings().team_count())};
  for (std::size_t group = 0; group < plans.groups().size(); ++group) {
    if (!has_a_handicap(plans, group)) continue;
    Adjustments::OfGroup own{plans.groups()[group], {}};
    const double share = wins_between(chosen, own.players);
    for (const auto& [way, wins] : {std::pair(-1, found.games - unluckily_few(found.games, 1 - share)),
                                    std::pair(1, unluckily_few(found.games, share))}) {
      if (wins < 0 || wins > found.games) continue;
      if (const auto best = best_adjustment(plans, group, way, wins, chosen, aside))
        own.adjustments.push_back(*best);
    }
    if (!own.adjustments.empty()) found.groups.push_back(std::move(own));
  }
  return found;
}

}  // namespace popsim
