// What to change once the real games show that a guess about a player was wrong.

#include <numbers>
#include <utility>

#include "analysis/studies/balance/handicaps.h"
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

/// Finds, by playing, the changes of one handicap that come nearest to doubling and halving a group's odds.
class Adjuster {
 public:
  Adjuster(const Trial& chosen, const ResolvedSettings& resolved, const std::vector<int>& players,
           Runner& runner)
      : chosen_(chosen), players_(players), runner_(runner), share_(wins_between(chosen, players)) {
    for (const Setting& setting : resolved.settings) {
      if (setting.about.role.handicap && setting.player() == players.front()) kinds_.push_back(setting);
    }
  }

  [[nodiscard]] std::vector<Adjustment> adjustments_after(int games) const {
    std::vector<Adjustment> found;
    if (std::ranges::none_of(kinds_, is_a_handicap)) return found;
    if (const int many = games - unluckily_few(games, 1 - share_); many <= games) add_best(found, -1, many);
    if (const int few = unluckily_few(games, share_); few >= 0) add_best(found, 1, few);
    return found;
  }

 private:
  /// Adds nothing if no change has a fitting effect. `way` is 1 for an easier game, and -1 for a harder one.
  void add_best(std::vector<Adjustment>& found, int way, int wins) const {
    constexpr double least_effect = 0.2;  // in doublings of the odds
    std::map<double, Adjustment> by_miss;
    for (const Setting& kind : kinds_) {
      const HandicapRange& range = handicap_of(kind);
      const int now = is_a_handicap(kind) ? static_cast<int>(std::lround(kind.value.number())) : range.level;
      const auto [least, most] = std::minmax({now, range.hardest, range.easiest});
      // A further kind of handicap is more to remember, so it must fit far better.
      const double handicap_to_learn = is_a_handicap(kind) ? 0 : 1;
      int next = now;
      double effect = 0;
      for (int steps = 1; effect < 1; steps += 1 + steps / 4) {
        const int last = std::exchange(next, std::clamp(now + way * steps * easier_step(range), least, most));
        const std::optional<Trial> probe = next == last ? std::nullopt : played_with(kind, next);
        if (!probe || is_stalled(probe->tally)) break;
        effect =
            way * (log_odds_of(wins_between(*probe, players_)) - log_odds_of(share_)) / std::numbers::ln2;
        if (effect > least_effect) {
          by_miss.emplace(std::abs(std::log2(effect)) + handicap_to_learn,
                          Adjustment{way > 0, wins, kind.key, probe->variant});
        }
      }
    }
    if (!by_miss.empty()) found.push_back(by_miss.begin()->second);
  }

  /// Nothing if that can't be played.
  [[nodiscard]] std::optional<Trial> played_with(const Setting& kind, int value) const {
    std::vector<Assignment> changes;
    changes.reserve(players_.size());
    for (const int player : players_) changes.push_back({keys::for_player(kind.key, player), value});
    return try_probe(runner_, std::min<std::uint64_t>(chosen_.tally.games(), 2048),
                     [&] { return Trial(chosen_.variant.with("", changes)); });
  }

  const Trial& chosen_;
  const std::vector<int>& players_;
  Runner& runner_;
  double share_;
  std::vector<Setting> kinds_;  ///< The first player's setting for each kind of handicap.
};

}  // namespace

Adjustments find_adjustments(const Trial& chosen, Runner& runner) {
  // These few games are no part of the results, so they stay out of the progress and the count.
  const RunnerOptions& options = runner.options();
  Runner aside({options.threads, options.simd, options.stop, options.cluster});
  const ResolvedSettings resolved = chosen.variant.resolved_settings();
  Adjustments found{std::max(10, 3 * chosen.run_settings().team_count())};
  for (const std::vector<int>& players : groups_of(chosen.run_settings(), resolved)) {
    std::vector<Adjustment> own = Adjuster(chosen, resolved, players, aside).adjustments_after(found.games);
    if (!own.empty()) found.groups.push_back({players, std::move(own)});
  }
  return found;
}

}  // namespace popsim
