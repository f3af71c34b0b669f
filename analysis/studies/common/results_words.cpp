#include "analysis/studies/common/results_words.h"

#include <fmt/core.h>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/caveats.h"
#include "analysis/studies/common/precision.h"
#include "analysis/studies/common/stalls.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/stop.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::vector<std::string> with_statistics(std::vector<std::string> columns) {
  columns.insert(columns.end(),
                 {"games", "win_rate", "win_rate_low", "win_rate_high", "score_mean", "score_sd", "score_p10",
                  "score_p50", "score_p90", "score_mean_low", "score_mean_high"});
  return columns;
}

template <class Who>
Row with_statistics(Row row, const Tally& tally, Who who) {
  const std::vector<Measure> measures =
      statistics_of("", tally.figures().shares(who), tally.figures().score(who));
  const Estimate wins = estimate(tally, measures[0]);
  const Estimate score = estimate(tally, measures[1]);
  row.insert(row.end(), {tally.games(), wins.value, wins.low, wins.high, score.value,
                         estimate(tally, measures[2]).value});
  for (std::size_t at = 3; at < measures.size(); ++at)
    row.emplace_back(std::llround(estimate(tally, measures[at]).value));
  row.insert(row.end(), {score.low, score.high});
  return row;
}

void add_player_rows(const Trial& trial, const AddRow& add) {
  for (const Player player : First<Player>(trial.tally.figures().players)) {
    const Entrant& entrant = trial.run_settings().players[index(player)];
    add(with_statistics({trial.variant.name, index(player) + 1, entrant.name, entrant.strategy}, trial.tally,
                        player));
  }
}

void add_seat_rows(const Trial& trial, const AddRow& add) {
  for (const Seat seat : First<Seat>(trial.tally.figures().players))
    add(with_statistics({trial.variant.name, index(seat) + 1}, trial.tally, seat));
}

void add_metric_rows(const Trial& trial, const AddRow& add) {
  for (const Measure& metric : metrics_of(trial)) {
    const Estimate found = estimate(trial.tally, metric);
    add({trial.variant.name, metric.name, found.value, found.low, found.high});
  }
}

void add_histogram_rows(const Trial& trial, const AddRow& add) {
  const auto add_bins = [&](const char* quantity, const Cell& player, Figure figure) {
    for (const Histogram::Bin& bin : trial.tally.histogram(figure).bins())
      add({trial.variant.name, quantity, player, bin.value, bin.count});
  };
  const Figures& figures = trial.tally.figures();
  for (const Player player : First<Player>(figures.players))
    add_bins("score", index(player) + 1, figures.score(player));
  add_bins("length", {}, Figure::length);
  add_bins("margin", {}, Figure::margin);
}

Table summary_table(std::span<const Trial> trials) {
  WideTable table("summary");
  for (const Trial& trial : trials) {
    throw_if_stopped();
    table.new_row();
    table.set("variant", trial.variant.name);
    for (const Assignment& change : trial.variant.varied)
      table.set(join(change.key, "."), Cell::of(change.value));
    table.set("games", trial.tally.games());
    for (const Measure& measure : measures_of(trial))
      table.set(measure.name, estimate(trial.tally, measure).value);
  }
  return std::move(table).finish();
}

void add_examples(Answer& answer, std::span<const Trial> trials) {
  const auto extreme = [&](Figure figure) {
    const Trial& trial = *std::ranges::max_element(
        trials, {}, [&](const Trial& each) { return each.tally.histogram(figure).bins().back().value; });
    return std::pair(&trial, trial.tally.histogram(figure).bins().back());
  };
  // A typical game should show the house rules at work.
  const Trial& first = *std::ranges::max_element(
      trials, {}, [](const Trial& trial) { return trial.run_settings().house_rules.size(); });
  const auto median = static_cast<int>(estimate(first.tally, find_measure(first, "length.p50")).value);
  const std::vector<Histogram::Bin> lengths = first.tally.histogram(Figure::length).bins();
  answer.examples.push_back({fmt::format("A typical game ({})", counted(median, first.variant.info().step)),
                             first.variant,
                             std::ranges::find(lengths, median, &Histogram::Bin::value)->first_game});

  const auto [long_trial, longest] = extreme(Figure::length);
  answer.examples.push_back(
      {fmt::format("The longest ({})", counted(longest.value, long_trial->variant.info().step)),
       long_trial->variant, longest.first_game});
  const auto [wide_trial, widest] = extreme(Figure::margin);
  if (widest.value > 0)
    answer.examples.push_back(
        {fmt::format("The most lopsided (won by {})", widest.value), wide_trial->variant, widest.first_game});
}

void add_stalled_example(Answer& answer, const Trial& trial) {
  answer.examples.push_back({"The longest game where they stall", trial.variant,
                             trial.tally.histogram(Figure::length).bins().back().first_game});
}

void add_skipped(Answer& answer, std::span<const Skipped> skipped) {
  if (skipped.empty()) return;
  Table table{"skipped", {"variant", "reason"}};
  for (const Skipped& each : skipped) table.rows.push_back({each.name, each.reason});
  answer.tables.push_back(table);
  table.columns = {"skipped", "why"};
  answer.show(std::move(table), 5, "skipped.csv");
  answer.conclusions.push_back(fmt::format("Skipped, since the settings don't fit together: {}.",
                                           counted(skipped.size(), "combination")));
}

}  // namespace

void add_checks(Answer& answer, const Results& results) {
  add_rule_uses(answer, results.rule_uses);
  if (results.testing_strategy) suggest_players(answer, *results.testing_strategy);
  results.doubt.add_to(answer);
  add_skipped(answer, results.skipped);
  add_requirements(answer, results.requirements);
  add_stalls(answer, results.stalls, results.trials.size());
  warn_of_rough_rates(answer, results.trials);
  if (results.is_decided) {
    const bool is_open = !*results.is_decided;
    answer.notes.push_back(
        fmt::format("{} after {}. The verdicts allow for every look at the results on the way.",
                    is_open ? "Something was still too close to call" : "All was decided",
                    counted(results.trials.front().tally.games(), "game")));
    if (is_open) answer.hints.push_back(play_more_games);
  }
  answer.notes.emplace_back(
      "Intervals are 95%. They cover sampling error only, not wrong assumptions, which popsim settings marks "
      "A.");
}

void add_results(Answer& answer, std::span<const Trial> trials, std::vector<Row> more_metrics) {
  const auto add_table = [&](Table table, void (*add_rows)(const Trial&, const AddRow&),
                             std::vector<Row> last = {}) {
    table.more_rows = [trials, add_rows, last = std::move(last)](const AddRow& add) {
      for (const Trial& trial : trials) add_rows(trial, add);
      std::ranges::for_each(last, add);
    };
    answer.tables.push_back(std::move(table));
  };
  add_table({"players", with_statistics({"variant", "player", "name", "strategy"})}, add_player_rows);
  add_table({"seats", with_statistics({"variant", "seat"})}, add_seat_rows);
  add_table({"metrics", {"variant", "metric", "value", "low", "high"}}, add_metric_rows,
            std::move(more_metrics));
  add_table({"histograms", {"variant", "quantity", "player", "value", "count"}}, add_histogram_rows);
  answer.tables.push_back(summary_table(trials));
  if (const auto stalled = std::ranges::find_if(trials, is_stalled, &Trial::tally); stalled != trials.end())
    add_stalled_example(answer, *stalled);
  const Finishing finishing(trials);
  if (finishing.trials.empty()) return;
  add_result_charts(answer.charts, finishing.trials);
  add_examples(answer, finishing.trials);
}

}  // namespace popsim
