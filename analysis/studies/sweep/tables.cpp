#include "analysis/studies/sweep/words.h"
#include "sim/base/settings/toml_writer.h"

namespace popsim {
namespace {

const CsvColumn mean_column = CsvColumn::number("mean", "the metric's mean, allowing for the other settings");
const CsvColumn variants_column = CsvColumn::whole("variants", "how many variants the mean is of");

const Schema effects_schema = {
    "effects",
    "A row for each metric and each term of a sweep.",
    {CsvColumn::metric(), CsvColumn::text("term", "a varied setting, or two joined by ×"),
     CsvColumn::text("kind", "main, curvature (the mean of the two ends, less the middle) or interaction"),
     CsvColumn::text("setting", "the setting's key"), CsvColumn::text("change", "from which value to which"),
     CsvColumn::text("other_setting", "the second setting of an interaction"),
     CsvColumn::text("other_change", "the second setting's change"),
     CsvColumn::number("effect", "the change in the metric, averaged over the other settings"),
     CsvColumn::low(), CsvColumn::high(),
     CsvColumn::number("share", "the term's share of the variance between variants"),
     CsvColumn::number("fit", "the share that all the terms explain (R²)")}};

const Schema curves_schema = {
    "curves",
    "A row for each charted metric at each value of each varied setting.",
    {CsvColumn::metric(),
     CsvColumn::text("setting", "the setting's key"),
     {"value", CsvColumn::Type::any, "its value, or the middle of several that are pooled"},
     mean_column,
     variants_column}};

const Schema heatmap_schema = {
    "heatmap",
    "A row for each charted metric at each pair of values of the two settings that do most to it.",
    {CsvColumn::metric(),
     CsvColumn::text("row_setting", "the setting that does most"),
     {"row", CsvColumn::Type::any, "its value, or a range of values"},
     CsvColumn::text("column_setting", "the setting that does next most"),
     {"column", CsvColumn::Type::any, "its value, or a range of values"},
     mean_column,
     variants_column}};

}  // namespace

Schemas sweep_schemas() { return {&effects_schema, &curves_schema, &heatmap_schema}; }

Cell label_cell(const SweepLevels& levels, std::size_t level) {
  const auto& [first, last] = levels.ranges[level];
  return first == last ? Cell::of(last) : Cell(to_plain(first) + " to " + to_plain(last));
}

Cell middle_cell(const SweepLevels& levels, std::size_t level) {
  const auto& [first, last] = levels.ranges[level];
  return first == last ? Cell::of(last) : Cell((first.number() + last.number()) / 2);
}

std::vector<Table> tables_of(const SweepResult& result) {
  constexpr ArrayBy<Term::Kind, const char*, 3> kinds = {{"main", "curvature", "interaction"}};
  Table terms = Table::of(effects_schema);
  for (const Effects& effects : result.regression->effects) {
    for (std::size_t at = 0; at < effects.of_term.size(); ++at) {
      const Term& term = result.regression->terms[at];
      const Estimate& effect = effects.of_term[at];
      terms.rows.push_back({effects.measure.name,
                            term.setting + (term.other_setting.empty() ? "" : " × " + term.other_setting),
                            kinds[term.kind], term.setting, term.value, term.other_setting, term.other_value,
                            effect.value, effect.low, effect.high, effects.share_of_term[at], effects.fit});
    }
  }
  Table curves = Table::of(curves_schema);
  for (const auto& [effects, axes, means, scatters, variants] : result.curves) {
    for (std::size_t at = 0; at < means.size(); ++at)
      curves.rows.push_back(
          {effects->measure.name, axes[0].factor->name, middle_cell(axes[0], at), means[at], variants[at]});
  }
  Table heat = Table::of(heatmap_schema);
  for (const auto& [effects, axes, means, scatters, variants] : result.heat_maps) {
    const std::size_t width = axes[1].ranges.size();
    for (std::size_t at = 0; at < means.size(); ++at) {
      // The first row has every column, even an empty one.
      if (at < width || variants[at] > 0)
        heat.rows.push_back({effects->measure.name, axes[0].factor->name, label_cell(axes[0], at / width),
                             axes[1].factor->name, label_cell(axes[1], at % width), means[at], variants[at]});
    }
  }
  return {std::move(terms), std::move(curves), std::move(heat)};
}

}  // namespace popsim
