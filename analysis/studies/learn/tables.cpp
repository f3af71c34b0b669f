#include "analysis/studies/common/words.h"
#include "analysis/studies/learn/words.h"

namespace popsim {

const Schema learning_schema{
    "learning",
    "The learned player alone against one field, in one variant.",
    {CsvColumn::variant(), CsvColumn::text("field", "the strategies of the other players"),
     CsvColumn::whole("games", "the games that it was measured on"),
     CsvColumn::number("win_rate", "its win rate, in each player's place in turn"),
     CsvColumn::low("win_rate_low"), CsvColumn::high("win_rate_high"),
     CsvColumn::number("fair_share", "what the players whom it replaces win, on average"),
     CsvColumn::number("gain", "its win rate minus the fair share"), CsvColumn::low("gain_low"),
     CsvColumn::high("gain_high")}};

const Schema curve_schema{
    "curve",
    "One point of the learning curve.",
    {CsvColumn::whole("games", "the games learned from so far"),
     CsvColumn::number("win_rate", "its win rate against the field"), CsvColumn::low(), CsvColumn::high()}};

const Schema habits_schema{
    "habits",
    "One way in which the learned player departs from the field.",
    {CsvColumn::text("situation", "when it does so"),
     CsvColumn::text("move", "what it does, or finer choices for all its other departures there"),
     CsvColumn::number("frequency", "how many times a game"),
     CsvColumn::number("departures", "the share of the situation's decisions that the habit changes"),
     CsvColumn::number("share", "the share of them at which the learned player makes the move"),
     CsvColumn::number("usual_share", "the share of them at which the field would"),
     CsvColumn::number("worth",
                       "the win rate that it adds to a player with a random half of the other habits"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::whole("line", "the line of the answer that tells of it, which other habits may share")}};

Schemas learn_schemas() { return {&learning_schema, &curve_schema, &habits_schema, &differences_schema}; }

std::string label_of(const Habit& habit) { return habit.deed.empty() ? "finer choices" : habit.deed; }

Table curve_table(const Course& course) {
  Table table = Table::of(curve_schema);
  for (const auto& [games, rate] : course.curve)
    table.rows.push_back({games, rate.value, rate.low, rate.high});
  return table;
}

std::vector<Table> learn_tables(const LearnResult& result) {
  Table matches = Table::of(learning_schema);
  for (const Match& match : result.matches) {
    const Estimate gain = match.gain();
    matches.rows.push_back({match.variant, match.field, match.games, match.win_rate.value, match.win_rate.low,
                            match.win_rate.high, match.fair_share, gain.value, gain.low, gain.high});
  }
  Table habits = Table::of(habits_schema);
  for (const Habit& habit : result.habits) {
    habits.rows.push_back({habit.situation, label_of(habit), habit.frequency, habit.departures, habit.share,
                           habit.usual_share, habit.worth.value, habit.worth.low, habit.worth.high,
                           habit.line ? Cell(*habit.line + 1) : Cell()});
  }
  Table differences = Table::of(differences_schema);
  for (const Difference& each : result.differences)
    differences.rows.push_back(
        difference_row(result.results.trials.back(), result.results.trials.front(), each));
  return {matches, curve_table(result.course), habits, differences};
}

}  // namespace popsim
