// A season takes a new set-up for each game, which costs more than hundreds of games. So the engines play one
// season of each table, and a model that is fitted to those games plays the thousands that a search needs.
#pragma once

#include <span>
#include <vector>

#include "analysis/experiment/ladder.h"

namespace popsim {

[[nodiscard]] inline double mean_of(const ByPlayer<double>& figures, SetOf<Player> players) {
  double sum = 0;
  for (const Player player : players) sum += figures[player];
  return sum / players.size();
}

/// What some games came to, with the players on certain rungs.
struct Probe {
  RungByPlayer positions{};
  ByPlayer<double> wins{};  ///< Outright ones. Each member has the team's.
  double games = 0;
  double ties = 0;        ///< Games that no one side won.
  double top_scores = 0;  ///< The sum of each game's highest.
  SetOf<Player> first_winners{};
};

/// Luce's choice model of one table: a side wins in proportion to exp(strength + slope × the worth of its
/// rung).
class TableModel {
 public:
  /// `sides` has one player of each team that plays, and `worth` is what each rung adds to the log-odds among
  /// equals. The strengths and slopes are those that make the probes likeliest.
  TableModel(SetOf<Player> sides, std::span<const Probe> probes, std::span<const double> worth);

  [[nodiscard]] SetOf<Player> sides() const { return sides_; }
  [[nodiscard]] double weight(Player side, int rung) const { return weights_[side][rung]; }
  [[nodiscard]] double tie_rate() const { return tie_rate_; }

 private:
  SetOf<Player> sides_;
  ByPlayer<std::vector<double>> weights_;
  double tie_rate_ = 0;
};

/// What one table can expect of a season. Each figure is by the model's sides.
struct SeasonOdds {
  ByPlayer<double> shares{};  ///< Of the wins. A tie is shared.
  double gap = 0;             ///< The largest distance of those from a fair share.
  double lopsidedness = 0;    ///< The same distance in a single game's chances, on average.
  ByPlayer<std::array<double, Ladder::season + 1>> wins{};  ///< The chance of each count of outright wins.
};

/// The ladder's rung 0 is the model's rung `offset`. Ladders that are played with one seed meet the same
/// luck.
[[nodiscard]] SeasonOdds play_seasons(const TableModel& model, const Ladder& ladder, int offset, int seasons,
                                      std::uint64_t seed);

}  // namespace popsim
