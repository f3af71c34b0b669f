// Evens a table: the best fixed handicaps for the players as guessed, and a ladder for the players as they
// may be.
#pragma once

#include "analysis/experiment/ladder.h"
#include "analysis/studies/common/search.h"

namespace popsim {

[[nodiscard]] inline double wins_of(const Trial& trial, int player) {
  return estimate(trial.tally, win_rate_of(static_cast<Player>(player), trial.tally.figures())).value;
}

/// What to expect of a ladder's first season, from tables that the search did not see.
struct SeasonForecast {
  /// With everyone playing.
  struct Wins {
    Estimate share;  ///< On average over the tables.
    int fewest = 0;  ///< At least nine seasons in ten have from this many outright wins
    int most = 0;    ///< to this many.
  };

  std::vector<Wins> players{};
  int tables = 0;
  Estimate unfairness{};  ///< How far from fair the furthest of those shares is.
  double limit = 0;       ///< The most that counts as even.

  // A table's gap is the largest distance from a fair share of anyone's expected share. These are means over
  // tables.
  double gap = 0;
  double gap_if_fixed = 0;
  double gap_with_absences = undefined;

  [[nodiscard]] Judgment judgment() const {
    if (unfairness.high <= limit) return Judgment::met;
    return unfairness.low > limit ? Judgment::failed : Judgment::undecided;
  }
};

struct EvenedTable {
  Variant
      variant;  ///< What the ladder is for: the baseline with the rules, and none of the offered handicaps.
  Ladder ladder;
  std::vector<Change> changes;  ///< From the baseline to the rules and the best fixed handicaps.
  SeasonForecast season;
  Trial season_games;  ///< Those that were played to test the ladder, with everyone there.
};

/// `kinds` are the handicaps to offer, and `rules` are changes to make first.
[[nodiscard]] EvenedTable even_out(const Variant& baseline, const std::vector<std::string>& kinds,
                                   const std::vector<Assignment>& rules, Runner& runner);

/// About how many games that plays.
[[nodiscard]] double games_to_even_out(const RunSettings& run);

}  // namespace popsim
