// The wording that several commands share.
#pragma once

#include "analysis/answer/answer.h"
#include "analysis/answer/quantity.h"
#include "analysis/experiment/labels.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/results.h"

namespace popsim {

using Trials = std::span<const Trial* const>;

/// Adds what every study that plays has: the tables of results_schemas, their charts, and games to replay.
/// Those are of the trial `in_question`, or else of the first with most house rules.
void add_results(Answer& answer, std::span<const Trial> trials, const Trial* in_question = nullptr,
                 std::vector<Row> more_metrics = {});

/// Adds the stalls, the odd endings, the caveats, the use of each house rule, the forecast, the requirements
/// and the note on intervals.
void add_checks(Answer& answer, const Results& results);

/// Says how often the table wins, in those trials that are cooperative.
void say_table_wins(Answer& answer, Trials trials);

/// Adds an overview with a row of headline figures for each variant.
void show_variants(Answer& answer, Trials trials);

/// A player as the subject of a verb in the singular: "Mia", or "Team Parents" where several share a seat.
[[nodiscard]] std::string subject_of(const RunSettings& run, int player);
/// "Bo and Zoe".
[[nodiscard]] std::string names_of_players(const RunSettings& run, const std::vector<int>& players);
/// "Mia", or "Mia (team red)".
[[nodiscard]] std::string name_and_team(const Entrant& player);

/// `the "trios" rule`, or `the "trios" and "pop limit" rules`. Empty if none is in force.
[[nodiscard]] std::string rules_by_name(const RunSettings& run);
/// What a table does to play some changes of its rules, each in the rule's own sentence. `variant` has them.
[[nodiscard]] std::string rules_in_words(std::span<const Assignment> changes, const Variant& variant);
/// The same of a variant's varied settings, as a label: `advanced scoring and the "trios" rule with
/// points=4`.
[[nodiscard]] std::string rules_in_brief(const Variant& variant);

/// The one way to state a measure's amount: "a game takes 7 minutes", "Mia wins 27% of games", "ties come to
/// 5% of games". An `adverb` goes before the verb.
[[nodiscard]] std::string figure_in_words(const Measure& measure, const RunSettings& run,
                                          const std::string& amount, const std::string& adverb = "");
/// What follows an amount: " minutes", " of games", " a game" or nothing.
[[nodiscard]] const char* unit_of(const Measure& measure);
/// Capitalizes a clause about a measure. A player's name keeps its own spelling.
[[nodiscard]] std::string as_sentence(const std::string& clause, const Measure& measure);

[[nodiscard]] inline Quantity quantity_in(const Trial& trial, const Measure& measure) {
  return Quantity::of(estimate(trial.tally, measure), measure);
}

[[nodiscard]] Schemas results_schemas();
extern const Schema requirements_schema;
extern const Schema posterior_forecast_schema;
extern const Schema skipped_schema;
extern const Schema differences_schema;

[[nodiscard]] Row difference_row(const Trial& trial, const Trial& baseline, const Difference& difference);

// The parts of add_results and add_checks.
void add_result_tables(std::vector<Table>& tables, std::span<const Trial> trials,
                       std::vector<Row> more_metrics);
[[nodiscard]] Table summary_table(std::span<const Trial> trials);
void add_charts_and_examples(Answer& answer, std::span<const Trial> trials, const Trial* in_question);
void add_result_charts(std::vector<Chart>& charts, Trials trials);
void say_caveats(Answer& answer, const Results& results);
void say_forecast(Answer& answer, const PosteriorForecast& forecast);

}  // namespace popsim
