#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "analysis/answer/quantity.h"
#include "analysis/experiment/labels.h"
#include "analysis/listings/listings.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::string in_a_grid(const Odds::Fact& fact) {
  if (fact.is_chance)
    return fact.value > 0.9999 && fact.value < 1 ? "over 99.99%" : share(fact.value).precise();
  return fact.value >= 1000 ? with_commas(std::llround(fact.value)) : Quantity(fact.value).precise();
}

void add_grids(Answer& answer, const Odds& odds) {
  constexpr std::size_t widest = 12;
  std::vector<std::string> quantities;
  for (const Odds::Fact& fact : odds.facts) add_once(quantities, fact.quantity);
  for (const std::string& quantity : quantities) {
    WideTable grid(quantity);
    std::optional<std::string> subject;
    for (const Odds::Fact& fact : odds.facts) {
      if (fact.quantity != quantity) continue;
      if (std::exchange(subject, fact.subject) != fact.subject) grid.new_row();
      grid.set(as_words(quantity), fact.subject);
      grid.set(fact.outcome, in_a_grid(fact));
    }
    Table table = std::move(grid).finish();
    if (table.columns.size() <= widest) {
      answer.show(std::move(table), 24, "odds.csv");
    } else {
      answer.say(Role::note, fmt::format("The table of {} is too wide to show here, and is in odds.csv.",
                                         as_words(quantity)));
      answer.hints.push_back(write_all_rows);
    }
  }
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

Answer exact_odds(const std::vector<Variant>& variants, const std::vector<Value>& rows) {
  Answer answer;
  Table table = Table::of(odds_schema);
  for (const Variant& variant : variants) {
    const Odds odds = variant.setup->odds({variant.run_settings().names(), rows});
    for (const Odds::Fact& fact : odds.facts)
      table.rows.push_back({variant.name, fact.quantity, fact.subject, fact.outcome, fact.value});
    for (const std::string& conclusion : odds.conclusions)
      answer.say(Role::verdict,
                 variants.size() > 1 ? capitalized(variant.label()) + ": " + conclusion : conclusion);
    if (answer.charts.empty()) answer.charts = {heat_map_of(odds)};
    if (variants.size() == 1) add_grids(answer, odds);
  }
  if (variants.size() > 1) {
    answer.say(Role::note, "Every variant's odds are in odds.csv.");
    answer.hints.push_back(write_all_rows);
  }
  answer.say(
      Role::note,
      "These are exact for the settings, not simulated. They rest on the assumptions that popsim settings "
      "marks A.");
  answer.tables = {std::move(table)};
  return answer;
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
  Answer answer = exact_odds(experiment.variants, request.rows);
  return {std::move(experiment), std::move(answer)};
}

}  // namespace popsim
