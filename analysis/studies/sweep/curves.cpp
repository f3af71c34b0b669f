#include "analysis/studies/sweep/curves.h"

#include <fmt/core.h>

#include <map>

#include "analysis/studies/common/wording.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// A factor's values in order, with neighboring numbers pooled if there are too many to show.
struct Levels {
  Levels(const Factor& factor, std::size_t most) {
    Value::List distinct;
    std::map<std::string, std::size_t> level_of;
    for (const Value& value : factor.values) {
      if (level_of.try_emplace(to_toml(value)).second) distinct.push_back(value);
    }
    is_numeric = std::ranges::all_of(distinct, &Value::is_number);
    if (is_numeric) std::ranges::sort(distinct, {}, &Value::number);
    const std::size_t pooled = is_numeric ? (distinct.size() + most - 1) / most : 1;
    for (std::size_t first = 0; first < distinct.size(); first += pooled) {
      const Value& last = distinct[std::min(first + pooled, distinct.size()) - 1];
      labels.push_back(last == distinct[first]
                           ? Cell::of(last)
                           : Cell(fmt::format("{} to {}", to_plain(distinct[first]), to_plain(last))));
      names.push_back(last == distinct[first] ? to_plain(last) : *labels.back().as<std::string>());
      if (!is_numeric)
        names.back() = factor.phrases[std::ranges::find(factor.values, last) - factor.values.begin()];
      middles.push_back(last == distinct[first] ? Cell::of(last)
                                                : Cell((distinct[first].number() + last.number()) / 2));
    }
    for (std::size_t at = 0; at < distinct.size(); ++at) level_of[to_toml(distinct[at])] = at / pooled;
    for (const Value& value : factor.values) of_trial.push_back(level_of[to_toml(value)]);
  }

  bool is_numeric = false;
  std::vector<Cell> labels;
  std::vector<std::string> names;  ///< The labels, in the table's words.
  std::vector<Cell> middles;
  std::vector<std::size_t> of_trial;
};

/// Of some trials, each weighed by the share of the grid that it stands for.
struct Mean {
  double sum = 0;
  double weight = 0;
  double squared_scatter = 0;
  int count = 0;

  void add(double value, double share, double scatter = 0) {
    sum += share * value;
    weight += share;
    squared_scatter += std::pow(share * scatter, 2);
    ++count;
  }
  [[nodiscard]] double value() const { return sum / weight; }
  /// How far another sample might have moved it.
  [[nodiscard]] double scatter() const { return std::sqrt(squared_scatter) / weight; }
};

std::vector<Mean> curve_of(const Factor& factor, const Levels& levels, const Regression& regression,
                           const Effects& effects) {
  const std::vector<double> values = regression.allowing_for_others(effects, {factor.name});
  std::vector<Mean> means(levels.labels.size());
  for (std::size_t at = 0; at < values.size(); ++at)
    means[levels.of_trial[at]].add(values[at], regression.weights[at],
                                   std::max(effects.scatter, effects.scatters[at]));
  return means;
}

const char* how_averaged(const Regression& regression) {
  return regression.is_full_grid ? "Averaged over any other varied settings."
                                 : "Less what the fit puts down to any other varied settings.";
}

}  // namespace

std::string describe_peak(const Factor& factor, const Regression& regression, const Effects& effects,
                          const RunSettings& run) {
  const Levels levels(factor,
                      regression.is_full_grid ? 200 : std::max<std::size_t>(7, factor.values.size() / 10));
  if (!levels.is_numeric) return "";
  const std::vector<Mean> means = curve_of(factor, levels, regression, effects);
  // The peak is picked from among all the levels.
  const double widening =
      normal_reach(each_of(static_cast<double>(means.size()))) / normal_reach(usual_confidence);
  const auto [lowest, highest] = std::ranges::minmax_element(means, {}, &Mean::value);
  for (const auto peak : {highest, lowest}) {
    const auto stands_above = [&](const Mean& end) {
      const double error = 2 * effects.luck + widening * std::hypot(end.scatter(), peak->scatter());
      return std::abs(peak->value() - end.value()) >
             std::max(error, (highest->value() - lowest->value()) / 20 + 1e-9);
    };
    if (!stands_above(means.front()) || !stands_above(means.back())) continue;
    const Measure& measure = effects.measure;
    const double nearer_end = peak == highest ? std::max(means.front().value(), means.back().value())
                                              : std::min(means.front().value(), means.back().value());
    const auto worded_at = [&](const Mean& mean) {
      return rough(mean.value(), mean.value() + peak->value() - nearer_end, measure);
    };
    return fmt::format("{} {} {} inside the range of {}: {} at {}, against {} at {} and {} at {}.",
                       capitalized(label_of(measure, run)), measure.is_plural ? "are" : "is",
                       peak == highest ? "highest" : "lowest", factor.label, worded_at(*peak),
                       levels.names[peak - means.begin()], worded_at(means.front()), levels.names.front(),
                       worded_at(means.back()), levels.names.back());
  }
  return "";
}

void add_curves(Answer& answer, const std::vector<Factor>& factors, const Regression& regression,
                const std::vector<const Effects*>& measures, const RunSettings& run) {
  constexpr std::size_t most_charted = 4;
  Table table{"curves", {"metric", "setting", "value", "mean", "variants"}};
  std::vector<std::vector<Chart>> by_measure(measures.size());
  for (const Factor& factor : factors) {
    const Levels levels(factor, 40);
    for (std::size_t which = 0; which < measures.size(); ++which) {
      const Measure& measure = measures[which]->measure;
      const std::vector<Mean> means = curve_of(factor, levels, regression, *measures[which]);
      const std::string label = bare(label_of(measure, run));
      Chart::Series line{label,
                         levels.is_numeric ? levels.middles : Row(levels.names.begin(), levels.names.end())};
      for (std::size_t at = 0; at < means.size(); ++at) {
        table.rows.push_back(
            {measure.name, factor.name, levels.middles[at], means[at].value(), means[at].count});
        line.y.push_back(means[at].value());
      }
      if (by_measure[which].size() == most_charted) continue;
      // The curves of one metric share a scale, or a setting that hardly matters would look as steep as any.
      by_measure[which].push_back({.kind = Chart::Kind::lines,
                                   .title = fmt::format("{} by {}", capitalized(label), bare(factor.label)),
                                   .caption = how_averaged(regression),
                                   .source = table.name,
                                   .x_label = bare(factor.label),
                                   .y_label = label,
                                   .is_percent = measure.is_share(),
                                   .scale = label,
                                   .series = {line}});
    }
  }
  for (std::vector<Chart>& charts : by_measure) std::ranges::move(charts, std::back_inserter(answer.charts));
  answer.tables.push_back(std::move(table));
}

void add_heat_maps(Answer& answer, std::vector<Factor> factors, const Regression& regression,
                   const std::vector<const Effects*>& measures, const RunSettings& run) {
  Table& table = answer.tables.emplace_back(
      Table{"heatmap", {"metric", "row_setting", "row", "column_setting", "column", "mean", "variants"}});
  if (factors.size() < 2) return;
  const std::vector<Term>& terms = regression.terms;
  for (const Effects* measure : measures) {
    std::map<std::string, double> shares;
    for (std::size_t at = 0; at < terms.size(); ++at) shares[terms[at].setting] += measure->share_of_term[at];
    std::ranges::stable_sort(factors, std::greater(),
                             [&](const Factor& factor) { return shares[factor.name]; });

    const Levels rows(factors[0], 12);
    const Levels columns(factors[1], 8);
    const std::vector<double> values =
        regression.allowing_for_others(*measure, {factors[0].name, factors[1].name});
    std::map<std::pair<std::size_t, std::size_t>, Mean> means;
    for (std::size_t at = 0; at < rows.of_trial.size(); ++at)
      means[{rows.of_trial[at], columns.of_trial[at]}].add(values[at], regression.weights[at]);
    // Empty cells are listed too, so that the first row has every column.
    for (std::size_t column = 0; column < columns.labels.size(); ++column) means.try_emplace({0, column});

    Chart& chart = answer.charts.emplace_back(
        Chart{.kind = Chart::Kind::heat_map,
              .title = capitalized(bare(label_of(measure->measure, run))),
              .caption = std::string("The stronger the shade, the higher. ") + how_averaged(regression),
              .source = table.name,
              .x_label = bare(factors[1].label),
              .y_label = bare(factors[0].label),
              .is_percent = measure->measure.is_share()});
    for (const std::string& name : rows.names) chart.series.push_back({name});
    for (const auto& [cell, mean] : means) {
      table.rows.push_back({measure->measure.name, factors[0].name, rows.labels[cell.first], factors[1].name,
                            columns.labels[cell.second], mean.value(), mean.count});
      chart.series[cell.first].x.emplace_back(columns.names[cell.second]);
      chart.series[cell.first].y.push_back(mean.value());
    }
  }
}

}  // namespace popsim
