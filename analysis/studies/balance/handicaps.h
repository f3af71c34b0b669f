// Evens a table: the best fixed handicaps for the players as guessed, and a ladder for the players as they
// may be.
#pragma once

#include "analysis/studies/balance/forecast.h"
#include "analysis/studies/common/search.h"

namespace popsim {

[[nodiscard]] inline double wins_of(const Trial& trial, int player) {
  return estimate(trial.tally, win_rate_of(static_cast<Player>(player), trial.tally.figures())).value;
}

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
