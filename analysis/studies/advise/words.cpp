#include "sim/base/words.h"

#include <fmt/core.h>

#include <ranges>

#include "analysis/studies/advise/study.h"
#include "analysis/studies/common/crib_words.h"
#include "analysis/studies/common/words.h"

namespace popsim {
namespace {

const Schema advice_schema{
    "advice",
    "The best option in one situation, chosen on half of the games and measured on the other half.",
    {CsvColumn::text("decision", "the kind of decision"),
     CsvColumn::text("situation", "what the player sees"), CsvColumn::text("option", "the best option"),
     CsvColumn::number("gain", "the win chance that it adds at one decision, over instead_of"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::number("frequency", "how many times a game each player meets the situation"),
     CsvColumn::text("instead_of", "the natural option, or else the runner-up"),
     CsvColumn::text("verdict", "matters, no difference or unresolved, allowing for all the situations"),
     CsvColumn::number("gain_over_usual", "the same gain, over the players' own moves"),
     CsvColumn::low("gain_over_usual_low"), CsvColumn::high("gain_over_usual_high"),
     CsvColumn::whole("line", "the line of the crib sheet that covers the situation")}};

const Schema crib_sheet_schema{
    "crib_sheet",
    "One line of the crib sheet.",
    {CsvColumn::whole("line", "its number"), CsvColumn::text("when", "the situation"),
     CsvColumn::text("option", "what to do"),
     CsvColumn::number("gain", "the win rate that following only this line adds"), CsvColumn::low(),
     CsvColumn::high()}};

std::vector<Table> advise_tables(const AdviseResult& result) {
  constexpr std::array verdicts = {"matters", "no difference", "unresolved"};
  Table advice = Table::of(advice_schema);
  for (const BestOption& best : result.situations) {
    const Situation& situation = best.situation;
    advice.add(situation.decision, situation.situation, situation.options[best.option], best.gain,
               best.frequency, situation.options[best.over],
               verdicts.at(static_cast<std::size_t>(best.verdict)), best.over_usual,
               best.line ? Cell(*best.line + 1) : Cell());
  }
  Table sheet = Table::of(crib_sheet_schema);
  for (const auto& [situations, moves, gain] : result.sheet)
    sheet.add(sheet.rows.size() + 1, situations.front(), moves.front(), gain);
  return {advice, sheet};
}

std::string verdict_on_sheet(const AdviseResult& result) {
  if (result.situations.empty()) return "No decision came up often enough to study.";
  std::vector<std::string> strategies;
  for (const Entrant& player : result.results.trials.front().run_settings().players)
    add_once(strategies, player.strategy);
  const std::string field = listed(strategies, "and");
  const auto& [with, without, gain] = result.tryout;
  const std::string wins = fmt::format("wins {} of games, against {}", share(with).rough(without),
                                       share(without).rough(with.value));
  if (!result.sheet.empty())
    return fmt::format("Among {} players, one who follows this sheet {} without it ({}).", field, wins,
                       share_change(gain).precise());
  const std::string nothing_pays = fmt::format("No change from how {} players play was shown to pay", field);
  if (result.is_open) return nothing_pays + ", but these games are too few to rule one out.";
  if (result.is_skill_negligible)
    return fmt::format("Skill counts for almost nothing: even a player who chooses at random {}. {}.", wins,
                       nothing_pays);
  return fmt::format("{}. A player who chooses at random {}.", nothing_pays, wins);
}

std::string verdict_on_unused(const UnusedOption& unused) {
  const auto& [option, situation, gain] = unused;
  std::string verdict = fmt::format("It was never shown to pay to {}, but a gain is not ruled out", option);
  if (gain.low > 0) verdict = fmt::format("It may pay to {}, but these games are too few to be sure", option);
  if (gain.high < 0) verdict = fmt::format("It doesn't pay to {}", option);
  return fmt::format(R"({}. It looked best at "{}": {} each time.)", verdict, situation,
                     share_change(gain).precise());
}

void add_sheet(Answer& answer, const AdviseResult& result) {
  answer.say(Role::verdict, verdict_on_sheet(result));
  for (const UnusedOption& unused : result.unused_options | std::views::take(2))
    answer.say(Role::detail, verdict_on_unused(unused));

  Chart chart =
      gain_chart("What each line is worth",
                 "The gain over ordinary play in a whole game, with 95% intervals.", crib_sheet_schema);
  for (const CribLine& line : result.sheet) {
    answer.crib_sheet.push_back(describe(line) + ".");
    chart.bars.push_back({fmt::format("{}. {}", answer.crib_sheet.size(), line.moves.front()), line.gain});
  }
  // The charts and the games of ordinary play would be taken for those of the sheet.
  answer.charts = {std::move(chart)};
  answer.examples.clear();
  if (result.sheet.size() > 1)
    answer.say(Role::note,
               "Each line's gain is from playing it alone. Lines overlap, so the gains don't add up.");
  answer.hints.push_back(
      {"To get the best option in each situation, add `out` DIR.", Hint::When::without_folder});
  if (!result.is_skill_negligible) answer.hints.push_back(play_more_games);
}

}  // namespace

Schemas advise_schemas() { return {&advice_schema, &crib_sheet_schema}; }

Answer describe(const AdviseResult& result) {
  Answer answer;
  answer.tables = advise_tables(result);
  add_results(answer, result.results.trials);
  if (result.results.stalls.empty()) {
    add_sheet(answer, result);
  } else {
    answer.say(Role::verdict, "There is no advice, since games stall.");
  }
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
