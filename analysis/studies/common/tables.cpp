#include "analysis/studies/common/words.h"
#include "sim/base/stop.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::vector<CsvColumn> with_statistics(std::vector<CsvColumn> columns) {
  columns.insert(columns.end(),
                 {CsvColumn::whole("games", "the games played"),
                  CsvColumn::number("win_rate", "the share of games won; those who tie share the win"),
                  CsvColumn::low("win_rate_low"), CsvColumn::high("win_rate_high"),
                  CsvColumn::number("score_mean", "the mean final score"),
                  CsvColumn::number("score_sd", "the score's standard deviation"),
                  CsvColumn::whole("score_p10", "the score's 10th percentile"),
                  CsvColumn::whole("score_p50", "the median score"),
                  CsvColumn::whole("score_p90", "the score's 90th percentile"),
                  CsvColumn::number("score_mean_low", "the low end of the mean score's 95% interval"),
                  CsvColumn::high("score_mean_high")});
  return columns;
}

const Schema players_schema = {
    "players", "A row for each player of each variant.",
    with_statistics({CsvColumn::variant(), CsvColumn::whole("player", "the player's number, from 1"),
                     CsvColumn::text("name", "the player's name"),
                     CsvColumn::text("strategy", "the player's strategy")})};

const Schema seats_schema = {
    "seats", "A row for each seat of each variant, whoever sat there.",
    with_statistics({CsvColumn::variant(), CsvColumn::whole("seat", "the seat's number; seat 1 starts")})};

const Schema metrics_schema = {"metrics",
                               "A row for each metric of each variant.",
                               {CsvColumn::variant(), CsvColumn::metric(),
                                CsvColumn::number("value", "the estimate; empty if no game gives one"),
                                CsvColumn::low(), CsvColumn::high()}};

const Schema histograms_schema = {
    "histograms",
    "A row for each score, length and winning margin that occurred.",
    {CsvColumn::variant(), CsvColumn::text("quantity", "score, length or margin"),
     CsvColumn::whole("player", "the number of the player whose score it is; else empty"),
     CsvColumn::whole("value", "the quantity's value"),
     CsvColumn::whole("count", "the games with that value")}};

const Schema summary_schema = {
    "summary",
    "A row for each variant, with all its estimates.",
    {CsvColumn::variant(), CsvColumn::whole("games", "the games played")},
    {.meaning = "before games, a setting that is varied; after it, the estimate of a metric"}};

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
    add(row_of(trial.variant.name, metric.name, found));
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

}  // namespace

Table summary_table(std::span<const Trial> trials) {
  WideTable table(summary_schema);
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

const Schema requirements_schema = {
    "requirements",
    "A row for each requirement and variant, if there are requirements.",
    {CsvColumn::variant(), CsvColumn::text("requirement", "the requirement, as it was given"),
     CsvColumn::number("value", "the estimate of its metric"),
     CsvColumn::number("low", "the low end of its 95% interval, or of its range for fitted players"),
     CsvColumn::high(), CsvColumn::text("result", "met, undecided or failed")}};

const Schema posterior_forecast_schema = {
    "forecast",
    "A row for each player of each variant, if the players were fitted to a score sheet.",
    {CsvColumn::variant(), CsvColumn::text("name", "the player's name"),
     CsvColumn::number("win_rate", "the mean over the sets of traits that fit the sheet"),
     CsvColumn::number("low", "the low end of the range that holds 95% of those sets"), CsvColumn::high(),
     CsvColumn::number("change", "the mean change from the baseline; empty if there is none"),
     CsvColumn::number("change_low", "the low end of the change's range"), CsvColumn::high("change_high")}};

const Schema skipped_schema = {
    "skipped",
    "A row for each combination of settings that can't be played, if there is one.",
    {CsvColumn::variant(), CsvColumn::text("reason", "why its settings were refused")}};

Schemas results_schemas() {
  return {&players_schema, &seats_schema, &metrics_schema, &histograms_schema, &summary_schema};
}

void add_result_tables(std::vector<Table>& tables, std::span<const Trial> trials,
                       std::vector<Row> more_metrics) {
  const auto add_table = [&](const Schema& schema, void (*add_rows)(const Trial&, const AddRow&),
                             std::vector<Row> last = {}) {
    tables.emplace_back(Table::of(schema)).more_rows = [trials, add_rows,
                                                        last = std::move(last)](const AddRow& add) {
      for (const Trial& trial : trials) add_rows(trial, add);
      std::ranges::for_each(last, add);
    };
  };
  add_table(players_schema, add_player_rows);
  add_table(seats_schema, add_seat_rows);
  add_table(metrics_schema, add_metric_rows, std::move(more_metrics));
  add_table(histograms_schema, add_histogram_rows);
}

const Schema differences_schema{
    "differences",
    "One metric of one variant, against its baseline on the same luck.",
    {CsvColumn::variant(), CsvColumn::text("baseline", "the name of the variant that it is set against"),
     CsvColumn::metric(), CsvColumn::number("difference", "the variant's value minus the baseline's"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::text("verdict", "higher, lower, negligible or unresolved, allowing for all the comparisons"),
     CsvColumn::number("value", "the variant's value"),
     CsvColumn::number("baseline_value", "the baseline's value"),
     CsvColumn::number("tolerance", "the largest difference that is negligible")}};

Row difference_row(const Trial& trial, const Trial& baseline, const Difference& difference) {
  return row_of(trial.variant.name, baseline.variant.name, difference.measure.name, difference.change,
                name_of(difference.verdict), difference.value, difference.baseline_value,
                difference.tolerance);
}

}  // namespace popsim
