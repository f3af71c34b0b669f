#include <fmt/core.h>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/balance/words.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

const Schema candidates_schema = {
    "candidates",
    "A row for each candidate of the search, the best first.",
    {CsvColumn::variant(), CsvColumn::whole("rank", "its place, from 1"),
     CsvColumn::text(
         "status",
         "best, nearest, runner-up, not confirmed, undecided, failed, dropped, set aside or stalls"),
     CsvColumn::whole("games", "how many games its figures are from"),
     CsvColumn::number(
         "change",
         "how far it is from the baseline: a varied number counts for the share of its range that "
         "it moved, and any other change for 1")},
    {.meaning = "a setting that was changed, or a goal's metric with its 95% interval in METRIC_low and "
                "METRIC_high; with the goal fair, also the minutes and each win rate"}};

const Schema goals_schema = {
    "goals",
    "A row for each goal, as the choice meets it on a fresh seed.",
    {CsvColumn::text("goal", "the goal as it was given"), CsvColumn::metric(),
     CsvColumn::number("goal_low", "the least that it allows, if it has such a limit"),
     CsvColumn::number("goal_high", "the most that it allows, if it has such a limit"), CsvColumn::variant(),
     CsvColumn::number("value", "the metric's estimate"), CsvColumn::low(), CsvColumn::high(),
     CsvColumn::text("result", "met, undecided, failed, or nearest for a target that is out of reach")}};

Table candidates_table(const BalanceResult& result) {
  const bool aims_at_fair =
      std::ranges::any_of(result.goals, [](const GoalCheck& check) { return check.goal->is_fair; });
  WideTable table(candidates_schema);
  for (int rank = 0; const RankedCandidate& row : result.ranking) {
    const Trial& trial = *row.trial;
    table.new_row();
    table.set("variant", trial.variant.name);
    for (const Assignment& each : trial.variant.varied) table.set(join(each.key, "."), Cell::of(each.value));
    table.set("rank", ++rank);
    table.set("status", name_of(row.status));
    table.set("games", trial.tally.games());
    table.set("change", row.change);
    const auto add = [&](const std::string& name, const Measure& measure) {
      const Estimate found = estimate(trial.tally, measure);
      table.set(name, found.value);
      table.set(name + "_low", found.low);
      table.set(name + "_high", found.high);
    };
    for (const GoalCheck& check : result.goals) add(check.goal->metric, check.goal->measure_in(trial));
    if (!aims_at_fair) continue;
    add("minutes", common_metric(trial, Figure::seconds));
    for (const Player player : First<Player>(trial.run_settings().player_count()))
      add(win_rate_of(player, trial.tally.figures()).name, win_rate_of(player, trial.tally.figures()));
  }
  return std::move(table).finish();
}

}  // namespace

Schemas balance_schemas() { return {&candidates_schema, &goals_schema}; }

std::string name_of(Candidate::Status status) {
  constexpr std::array names = {"best",   "nearest", "runner-up", "not confirmed", "undecided",
                                "failed", "dropped", "set aside", "stalls"};
  return names.at(static_cast<std::size_t>(status));
}

void add_balance_data(Answer& answer, const BalanceResult& result) {
  const Trial& chosen = result.choice().fresh;
  Table goals = Table::of(goals_schema);
  Value::List texts;
  for (const auto& [goal, judgment, is_out_of_reach] : result.goals) {
    const Estimate found = goal->estimate_in(chosen);
    const Goal limit = goal->as_limit(chosen);
    goals.rows.push_back({goal->text, goal->metric, limit.low, limit.high, chosen.variant.name, found.value,
                          found.low, found.high, is_out_of_reach ? "nearest" : name_of(judgment)});
    texts.emplace_back(goal->text);
  }
  answer.tables = {candidates_table(result), std::move(goals)};
  if (!result.is_met() && !result.is_of_handicaps()) return;
  answer.files.push_back(
      OutputFile::of(result.is_met() ? "best.toml" : "nearest.toml",
                     fmt::format("# The settings that popsim balance chose for the goals {}.\n{}",
                                 to_toml(texts), to_toml_document(given_settings(result.choice().variant)))));
}

}  // namespace popsim
