// What the answer and the lid both say.
#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/balance/study.h"

namespace popsim {

/// A lid with no figures: all that the variant plays otherwise than the rulebook says.
[[nodiscard]] Lid lid_of(const Variant& variant);
[[nodiscard]] Lid lid_of(const BalanceResult& result);

/// How many of the first 12 games each player can expect to win.
[[nodiscard]] std::string describe_season(const EvenedTable& evened);

/// The length of a ladder's games, and what the other goals come to in them.
[[nodiscard]] std::string describe_games(const BalanceResult& result, const Trial* before);

/// For a table that no handicap evens.
[[nodiscard]] Statement propose_teams(const BalanceResult& result);

/// Adds the statements, the overview, the tables and the file of a ladder. `shortfall` says why it is only
/// the nearest.
void add_ladder(Answer& answer, const BalanceResult& result, const std::string& shortfall);
extern const Schema season_schema;

/// What was changed, as instructions: "Zoe starts with 9 points. Play with rows of 5 cards."
[[nodiscard]] std::string instructions_for(const Recommendation& offer);

/// "Zoe then wins about one game in three, up from one in fifty."
[[nodiscard]] std::string describe_chances(int player, const Trial& after, const Trial& before);

/// "A game takes about 31 minutes, up from 27."
[[nodiscard]] std::string describe_length(const Trial& after, const Trial* before);

}  // namespace popsim
