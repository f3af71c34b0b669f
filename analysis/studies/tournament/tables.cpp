#include "analysis/studies/tournament/words.h"

namespace popsim {
namespace {

const Schema meetings_schema = {"tournament",
                                "A row for each table of a tournament.",
                                {CsvColumn::text("strategy", "the contestant of which there is one"),
                                 CsvColumn::text("field", "the contestant in all the other seats"),
                                 CsvColumn::whole("games", "the games played"),
                                 CsvColumn::number("win_rate", "the lone player's share of the wins"),
                                 CsvColumn::low("win_rate_low"), CsvColumn::high("win_rate_high")}};

const Schema ratings_schema = {
    "ratings",
    "A row for each contestant, the best first.",
    {CsvColumn::text("strategy", "the contestant's name"),
     CsvColumn::number("rating", "on the Elo scale, with the usual strategy, or else the first, at 1500"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::number("alpha_rank",
                       "the share of time that a table would keep to this strategy, if its players kept "
                       "copying whoever does better; empty in a gauntlet"),
     CsvColumn::low("alpha_rank_low"), CsvColumn::high("alpha_rank_high")}};

}  // namespace

Schemas tournament_schemas() { return {&meetings_schema, &ratings_schema}; }

std::vector<Table> tables_of(const TournamentResult& result) {
  Table meetings = Table::of(meetings_schema);
  for (const Contestant& lone : result.all.contestants) {
    for (std::size_t field = 0; field < lone.among.size(); ++field) {
      const auto& [table, rate, invades, falls_short] = lone.among[field];
      if (table != nullptr)
        meetings.rows.push_back({lone.name, result.all.contestants[field].name, table->tally.games(),
                                 rate.value, rate.low, rate.high});
    }
  }
  Table ratings = Table::of(ratings_schema);
  if (!result.finishing && !result.results.stalls.empty()) return {std::move(meetings), std::move(ratings)};
  const Standings& rated = result.finishing ? *result.finishing : result.all;
  for (const auto& [name, strategy, rating, alpha, among, moves] : rated.contestants)
    ratings.rows.push_back({name, rating.value, rating.low, rating.high, alpha.value, alpha.low, alpha.high});
  return {std::move(meetings), std::move(ratings)};
}

}  // namespace popsim
