#include "analysis/studies/advise/words.h"

namespace popsim {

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

Schemas advise_schemas() { return {&advice_schema, &crib_sheet_schema}; }

std::vector<Table> advise_tables(const AdviseResult& result) {
  constexpr std::array verdicts = {"matters", "no difference", "unresolved"};
  Table advice = Table::of(advice_schema);
  for (const BestOption& best : result.situations) {
    const Situation& situation = best.situation;
    advice.rows.push_back({situation.decision, situation.situation, situation.options[best.option],
                           best.gain.value, best.gain.low, best.gain.high, best.frequency,
                           situation.options[best.over], verdicts.at(static_cast<std::size_t>(best.verdict)),
                           best.over_usual.value, best.over_usual.low, best.over_usual.high,
                           best.line ? Cell(*best.line + 1) : Cell()});
  }
  Table sheet = Table::of(crib_sheet_schema);
  for (const auto& [situations, moves, gain] : result.sheet)
    sheet.rows.push_back(
        {sheet.rows.size() + 1, situations.front(), moves.front(), gain.value, gain.low, gain.high});
  return {advice, sheet};
}

}  // namespace popsim
