// Seasons that the engines play, at tables that the guess about the players could stand for.
#pragma once

#include "analysis/studies/balance/season_model.h"
#include "analysis/studies/common/lineup.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

/// Plays some games of `players`, who are those of `variant`. `tally` may be null.
[[nodiscard]] Probe probe_games(const Variant& variant, SetOf<Player> players, const RungByPlayer& positions,
                                GameRange games, Simd simd, WorkDone& work, Tally* tally = nullptr);

/// Two sets of tables that share no players and no luck.
enum class TableSet : std::uint8_t { search, test };

/// One season of each of some tables. At every fourth table, one or two players stay away.
struct PlayedSeasons {
  std::vector<TableModel> models;  ///< With the rungs of `worth`.
  Trial games;                     ///< All that were played with everyone there.
  std::size_t full_tables = 0;     ///< The first so many models have everyone there.
  int highest_rung = 0;            ///< Of `worth`, that anyone played on.
};

/// The ladder's rung 0 is rung `offset` of `worth`. The tables are fitted players' posterior draws, or else
/// from the prior. Their number and their games grow with the variant's `games`.
[[nodiscard]] PlayedSeasons play_real_seasons(const Variant& variant, const Ladder& ladder, int offset,
                                              std::span<const double> worth, TableSet set, Runner& runner);

/// How many games that is.
[[nodiscard]] double games_of_seasons(const RunSettings& run, TableSet set);

}  // namespace popsim
