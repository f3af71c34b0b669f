
#include <cmath>
#include <utility>

#include "analysis/answer/quantity.h"
#include "analysis/listings/listings.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::string in_a_grid(const Odds::Fact& fact) {
  if (fact.is_chance)
    return fact.value > 0.9999 && fact.value < 1 ? "over 99.99%" : share(fact.value).precise();
  return fact.value >= 1000 ? with_commas(std::llround(fact.value)) : Quantity(fact.value).precise();
}

/// A row for each subject, and a column for each outcome.
void show_grid(Answer& answer, const Odds& odds) {
  constexpr std::size_t widest = 12;
  const std::vector<Odds::Fact>& facts = odds.summary.empty() ? odds.facts : odds.summary;
  WideTable grid("odds");
  std::optional<std::string> subject;
  for (const Odds::Fact& fact : facts) {
    if (fact.quantity != facts.front().quantity) continue;
    if (std::exchange(subject, fact.subject) != fact.subject) grid.new_row();
    grid.set(as_words(fact.quantity), fact.subject);
    grid.set(fact.outcome, in_a_grid(fact));
  }
  if (Table table = std::move(grid).finish(); table.columns.size() <= widest)
    answer.show(std::move(table), 12, "odds.csv");
}

/// The first quantity, as a heat map.
Chart heat_map_of(const Odds& odds) {
  Chart chart{
      .kind = Chart::Kind::heat_map, .title = {}, .caption = "Exact, not simulated.", .source = "odds"};
  for (const Odds::Fact& fact : odds.facts) {
    const Odds::Fact& first = odds.facts.front();
    if (fact.quantity != first.quantity || fact.is_chance != first.is_chance) continue;
    chart.y_label = as_words(fact.quantity);
    chart.title = capitalized(chart.y_label) + (fact.is_chance ? ": the chances" : "");
    chart.is_percent = fact.is_chance;
    if (chart.series.empty() || chart.series.back().label != fact.subject)
      chart.series.push_back({fact.subject});
    chart.series.back().x.emplace_back(fact.outcome);
    chart.series.back().y.push_back(fact.value);
  }
  return chart;
}

}  // namespace

const Schema odds_schema = {
    "odds",
    "A row for each exact figure.",
    {CsvColumn::variant(), CsvColumn::text("quantity", "what kind of figure it is"),
     CsvColumn::text("subject", "what it is about, such as a card, a row or a player"),
     CsvColumn::text("outcome", "which of the subject's figures it is"),
     CsvColumn::number("value", "a chance from 0 to 1, or an expected number")}};

OddsRequest OddsRequest::read(OptionReader& options) {
  return {
      {ExperimentRequest::read(options, {.has_precision = false})},
      options.texts("row", "CARDS", R"(for chef: the chance that this row matches, as in "1 plain,2 butter")",
                    Recorded::yes)};
}

Lookup look_up(const Catalog& catalog, const OddsRequest& request) {
  Experiment experiment = Experiment::load(request.experiment, catalog);
  const bool is_alone = experiment.variants.size() == 1;
  Answer answer;
  answer.tables = {Table::of(odds_schema)};
  for (const Variant& variant : experiment.variants) {
    const Odds odds = variant.setup->odds({variant.run_settings().names(), request.rows});
    for (const Odds::Fact& fact : odds.facts)
      answer.tables[0].rows.push_back({variant.name, fact.quantity, fact.subject, fact.outcome, fact.value});
    const std::string label = is_alone ? "" : capitalized(variant.label()) + ": ";
    for (int told = 0; const std::string& conclusion : odds.conclusions)
      answer.say(++told <= 2 ? Role::verdict : Role::detail, label + conclusion);
    if (answer.charts.empty()) answer.charts = {heat_map_of(odds)};
    if (is_alone) show_grid(answer, odds);
  }
  answer.say(Role::note,
             "These are exact, given the settings that are assumed. The CSV files have many more.");
  answer.hints = {write_all_rows};
  return {std::move(experiment), std::move(answer)};
}

}  // namespace popsim
