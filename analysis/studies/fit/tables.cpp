#include "analysis/studies/fit/words.h"
#include "sim/base/settings/toml_writer.h"

namespace popsim {
namespace {

const CsvColumn name_column = CsvColumn::text("name", "the player's name");
const CsvColumn range_low =
    CsvColumn::number("low", "the low end of the range that holds 95% of the sets of traits that fit");
const CsvColumn prior_low = CsvColumn::number("prior_low", "the low end before the sheet");

const Schema players_forecast = {
    "forecast",
    "A row for each player of a fit.",
    {name_column,
     CsvColumn::number("win_rate", "with everyone playing: the mean over the sets of traits that fit"),
     range_low, CsvColumn::high(), CsvColumn::whole("games", "the player's games on the sheet"),
     CsvColumn::number("prior_win_rate", "the mean before the sheet"), prior_low,
     CsvColumn::high("prior_high"),
     CsvColumn::yes_or_no("fits", "false if no set of traits could have produced the sheet")}};

const Schema traits_schema = {"traits",
                              "A row for each fitted setting.",
                              {CsvColumn::text("setting", "its key"),
                               {"start", CsvColumn::Type::any, "the starting guess"},
                               {"fitted", CsvColumn::Type::any, "its value in fitted.toml"},
                               range_low,
                               CsvColumn::high(),
                               prior_low,
                               CsvColumn::high("prior_high")}};

const Schema sheet_check_schema = {
    "sheet_check",
    "A row for each figure by which the real sheet is set beside simulated ones.",
    {CsvColumn::text("figure", "score_mean, wins, score_sd, highest_score, lowest_score or lowest_top_score"),
     CsvColumn::text("name", "the player's name; empty for a figure of the whole sheet"),
     CsvColumn::number("real", "on the real sheet"),
     CsvColumn::number("simulated", "the mean of the simulated sheets"), CsvColumn::low(),
     CsvColumn::high()}};

const Schema score_shares_schema = {
    "score_shares",
    "A row for each player and score.",
    {name_column, CsvColumn::whole("score", "a score in one game"),
     CsvColumn::number("real_at_most", "the share of the player's real games with that score or less"),
     CsvColumn::number("simulated_at_most", "the same in simulated games")}};

const Schema more_games_schema = {
    "more_games",
    "How wide the ranges of the win rates would be after more real games.",
    {CsvColumn::whole("more_games", "further games that everyone plays"),
     CsvColumn::number("mean_width", "the mean over the players of high less low")}};

}  // namespace

Schemas fit_schemas() {
  return {&players_forecast, &traits_schema, &sheet_check_schema, &score_shares_schema, &more_games_schema};
}

std::vector<Table> tables_of(const FitResult& result) {
  const std::vector<std::string> names = result.start->run_settings().names();
  Table forecast = Table::of(players_forecast);
  for (std::size_t at = 0; at < names.size(); ++at) {
    const auto& [was, now] = result.players[at].win_rate;
    forecast.rows.push_back({names[at], now.value, now.low, now.high, result.players[at].games, was.value,
                             was.low, was.high, Cell::yes_or_no(result.posterior.fits)});
  }
  Table traits = Table::of(traits_schema);
  for (std::size_t at = 0; at < result.traits.size(); ++at) {
    const auto& [was, now] = result.traits[at];
    traits.rows.push_back({to_toml_key(result.unknowns[at].key), Cell::of(result.unknowns[at].setting.value),
                           Cell::of(result.posterior.center[at]), now.low, now.high, was.low, was.high});
  }
  constexpr ArrayBy<SheetFigure::Kind, const char*, 6> figures = {
      {"score_mean", "wins", "score_sd", "highest_score", "lowest_score", "lowest_top_score"}};
  Table check = Table::of(sheet_check_schema);
  for (const auto& [kind, owner, real, simulated, least, most] : result.check.figures)
    check.rows.push_back({figures[kind], owner ? names[index(*owner)] : "", real, simulated.value,
                          simulated.low, simulated.high});
  Table shares = Table::of(score_shares_schema);
  for (const auto& [player, scores, real, simulated] : result.check.shares) {
    for (std::size_t at = 0; at < scores.size(); ++at)
      shares.rows.push_back({names[index(player)], scores[at], real[at], simulated[at]});
  }
  Table widths = Table::of(more_games_schema);
  for (const auto& [games, width] : result.widths) widths.rows.push_back({games, width});
  return {forecast, traits, check, shares, widths};
}

}  // namespace popsim
