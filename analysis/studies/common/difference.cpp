#include "analysis/studies/common/difference.h"

#include <fmt/core.h>

#include "analysis/studies/common/wording.h"
#include "sim/base/numbers.h"
#include "sim/base/words.h"

namespace popsim {

bool has_same_games(const Tally& tally, Figure figure, const Tally& other, Figure other_figure) {
  const Batches sums = tally.sums(figure).sums;
  return sums.size() >= fewest_batches && sums == other.sums(other_figure).sums &&
         tally.histogram(figure) == other.histogram(other_figure);
}

Estimate paired_difference(const Tally& tally, const Measure& measure, const Tally& baseline,
                           const Measure& baseline_measure, double confidence) {
  const Estimate own = estimate(tally, measure, confidence);
  const Estimate base = estimate(baseline, baseline_measure, confidence);
  const double change = own.value - base.value;

  std::vector<double> influences = batch_influences(tally, measure);
  const std::vector<double> base_influences = batch_influences(baseline, baseline_measure);
  if (std::min(influences.size(), base_influences.size()) < fewest_batches) {
    if (measure.kind == Measure::Kind::percentile &&
        has_same_games(tally, measure.figure, baseline, baseline_measure.figure))
      return {0, 0, 0};
    return {change, own.low - base.high, own.high - base.low};
  }
  influences.resize(std::max(influences.size(), base_influences.size()));
  for (std::size_t batch = 0; batch < base_influences.size(); ++batch)
    influences[batch] -= base_influences[batch];
  const Estimate paired = batch_interval(change, influences, confidence);
  if (measure.kind != Measure::Kind::rate) return paired;
  return at_least_as_wide_as_unseen(paired, static_cast<double>(std::min(tally.games(), baseline.games())),
                                    confidence);
}

std::string name_of(Verdict verdict) {
  constexpr ArrayBy<Verdict, const char*, 4> names = {{"higher", "lower", "negligible", "unresolved"}};
  return names[verdict];
}

Verdict verdict_on(const Estimate& difference, double tolerance) {
  if (difference.low >= -tolerance && difference.high <= tolerance) return Verdict::negligible;
  if (difference.low > 0) return Verdict::higher;
  return difference.high < 0 ? Verdict::lower : Verdict::unresolved;
}

Tolerance Tolerance::parse(const std::string& text, const Origin& origin) {
  const std::size_t sign = text.rfind('=');
  const auto share = parse_percentage(text.substr(sign + 1));
  const auto size = share ? share : parse_number(text.substr(sign + 1));
  if (!size || *size < 0)
    origin.refuse("give a number from 0 up, as in 0.01, or one for a metric, as in minutes=2");
  if (sign == 0) origin.refuse("the metric is missing; write it like minutes=2");
  return {text, sign == std::string::npos ? "" : text.substr(0, sign), *size,
          share ? origin.as_percentage() : origin};
}

Tolerances::Tolerances(const std::vector<Tolerance>& given, const Trial& trial) {
  for (const Tolerance& tolerance : given) {
    if (tolerance.metric.empty()) {
      general_ = tolerance.size;
    } else {
      by_measure_[find_measure(trial, tolerance.metric, tolerance.origin).name] = tolerance;
    }
  }
}

double Tolerances::of(const Measure& measure, double baseline_value) const {
  const double scale = measure.is_share() ? 1 : std::abs(baseline_value);
  const auto own = by_measure_.find(measure.name);
  if (own == by_measure_.end()) return general_ * scale;
  return own->second.size * (own->second.origin.is_percentage() ? scale : 1);
}

std::string Tolerances::describe() const {
  std::string text = fmt::format(
      "\"About the same\" means within {0:g} points for a rate and {0:g}% for other figures", 100 * general_);
  for (const auto& [name, tolerance] : by_measure_)
    text += fmt::format(", and {} for {}",
                        trim(std::string_view(tolerance.text).substr(tolerance.metric.size() + 1)),
                        as_words(name));
  return text + ".";
}

double Difference::size() const {
  const double larger = std::max(std::abs(baseline_value), std::abs(value));
  const double scale = measure.is_share() ? std::clamp(larger, 0.1, 0.5) : std::max(larger, 1.0);
  return std::isnan(change.value) ? 0 : std::abs(change.value) / scale;
}

double Difference::weight() const {
  // Of two sides' win rates, the one that rises comes first.
  if (measure.topic == Measure::Topic::win_rate && !std::isnan(change.value))
    return 4 * std::abs(change.value) + change.value / 100;
  const bool is_of_the_course = measure.topic == Measure::Topic::count || measure.is(Figure::lead_changes) ||
                                measure.is(Figure::decided_at) || measure.is(Figure::comeback) ||
                                measure.is(Figure::shutout);
  return is_of_the_course ? size() / 2 : size();
}

Difference difference_in(const Trial& trial, const Trial& baseline, const Measure& measure,
                         const Tolerances& tolerances, double confidence) {
  const bool is_in_same_place = trial.tally.figures() == baseline.tally.figures() &&
                                trial.tally.own_metrics() == baseline.tally.own_metrics() &&
                                measure.owner != Measure::Owner::team;
  const Measure in_baseline = is_in_same_place ? measure : find_measure(baseline, measure.name);
  const auto change_at = [&](double level) {
    return paired_difference(trial.tally, measure, baseline.tally, in_baseline, level);
  };
  const double baseline_value = estimate(baseline.tally, in_baseline).value;
  const double tolerance = tolerances.of(measure, baseline_value);
  return {measure,
          baseline_value,
          estimate(trial.tally, measure).value,
          change_at(usual_confidence),
          tolerance,
          verdict_on(change_at(confidence), tolerance)};
}

std::vector<Measure> shared_measures(const Trial& trial, const Trial& baseline) {
  std::vector<Measure> measures = measures_of(trial);
  const std::vector<Measure> theirs = measures_of(baseline);
  std::erase_if(measures, [&](const Measure& measure) {
    const auto same = std::ranges::find(theirs, measure.name, &Measure::name);
    return same == theirs.end() || trial.tally.totals(measure.figure).games == 0 ||
           baseline.tally.totals(same->figure).games == 0;
  });
  return measures;
}

bool changes_unit(const Measure& measure, const Trial& trial, const Trial& other) {
  return (measure.topic == Measure::Topic::score || measure.is(Figure::margin)) &&
         trial.run_settings().score_unit != other.run_settings().score_unit;
}

bool is_detail(const Measure& measure) {
  using enum Measure::Topic;
  const bool repeats_a_win_rate =
      measure.owner == Measure::Owner::seat || measure.owner == Measure::Owner::team;
  return measure.kind == Measure::Kind::percentile || repeats_a_win_rate || measure.topic == score ||
         measure.topic == rule_use || measure.topic == breakdown || measure.topic == skill;
}

}  // namespace popsim
