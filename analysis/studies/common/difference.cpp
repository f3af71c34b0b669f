#include "analysis/studies/common/difference.h"

#include <algorithm>
#include <cmath>

#include "sim/base/numbers.h"

namespace popsim {
namespace {

Importance::Concern concern_of(const Measure& measure) {
  using enum Importance::Concern;
  using Topic = Measure::Topic;
  if (measure.is_players_win_rate() || measure.is_table_win_rate() ||
      measure.kind == Measure::Kind::unfairness)
    return who_wins;
  if (measure.is(Figure::seconds)) return length;
  const bool is_own_figure = measure.topic == Topic::game || measure.topic == Topic::count;
  return is_own_figure && measure.kind != Measure::Kind::percentile ? rest : detail;
}

/// An estimate, and how far each batch pulls it.
struct BatchedEstimate {
  Estimate estimate{};
  std::vector<double> influences{};
};

BatchedEstimate batched(const Tally& tally, const Measure& measure, double confidence) {
  return {estimate(tally, measure, confidence), batch_influences(tally, measure)};
}

/// Over all players. Its own interval is the widest that theirs allow.
BatchedEstimate mean_score_in(const Tally& tally, double confidence) {
  const Figures& figures = tally.figures();
  BatchedEstimate mean{{0, 0, 0}};
  for (const Player player : First<Player>(figures.players)) {
    const auto [score, own] = batched(tally, {"", Measure::Kind::mean, figures.score(player)}, confidence);
    mean.estimate.value += score.value / figures.players;
    mean.estimate.low += score.low / figures.players;
    mean.estimate.high += score.high / figures.players;
    mean.influences.resize(own.size());
    for (std::size_t batch = 0; batch < own.size(); ++batch)
      mean.influences[batch] += own[batch] / figures.players;
  }
  return mean;
}

/// By the delta method. It is undefined unless the mean score is surely above 0.
BatchedEstimate margin_over_score(const Tally& tally, double confidence) {
  auto [margin, influences] = batched(tally, {"", Measure::Kind::mean, Figure::margin}, confidence);
  const auto [mean, pulls] = mean_score_in(tally, confidence);
  if (!(mean.low > 0)) return {};
  const double ratio = margin.value / mean.value;
  for (std::size_t batch = 0; batch < influences.size(); ++batch)
    influences[batch] = (influences[batch] - ratio * pulls[batch]) / mean.value;
  return {{ratio, margin.low / mean.high, margin.high / mean.low}, influences};
}

bool has_few_batches(const BatchedEstimate& own, const BatchedEstimate& base) {
  return std::min(own.influences.size(), base.influences.size()) < fewest_batches;
}

Estimate change_between(BatchedEstimate own, const BatchedEstimate& base, double confidence) {
  const double change = own.estimate.value - base.estimate.value;
  if (has_few_batches(own, base))
    return {change, own.estimate.low - base.estimate.high, own.estimate.high - base.estimate.low};
  own.influences.resize(std::max(own.influences.size(), base.influences.size()));
  for (std::size_t batch = 0; batch < base.influences.size(); ++batch)
    own.influences[batch] -= base.influences[batch];
  return batch_interval(change, own.influences, confidence);
}

/// Of a measure that is derived from several figures. Its tolerance is a share of the larger value.
Difference difference_in_derived(const Measure& measure, const Tally& tally, const Tally& baseline,
                                 double confidence) {
  const bool is_margin = is_relative_margin(measure);
  const auto derive = is_margin ? margin_over_score : mean_score_in;
  const auto change_at = [&](double level) {
    return change_between(derive(tally, level), derive(baseline, level), level);
  };
  Difference found{measure, derive(baseline, confidence).estimate.value,
                   derive(tally, confidence).estimate.value, change_at(usual_confidence)};
  // Games are about as close while the two shares are within a fifth of each other.
  found.tolerance = std::max(std::abs(found.value), std::abs(found.baseline_value)) / (is_margin ? 5 : 200);
  found.verdict = verdict_on(change_at(confidence), found.tolerance);
  if (found.is_clear() && std::abs(found.change.value) < found.tolerance) found.verdict = Verdict::unresolved;
  return found;
}

}  // namespace

Importance Importance::of(const Measure& measure, double from, double to) {
  const Concern concern = concern_of(measure);
  const double larger = std::max(std::abs(from), std::abs(to));
  const double scale = measure.is_share() ? std::clamp(larger, 0.1, 0.5) : std::max(larger, 1.0);
  const double size = std::isnan(to - from) ? 0 : std::abs(to - from) / scale;
  // How a game unfolds counts for less than how it ends.
  const bool is_of_the_course = measure.topic == Measure::Topic::count || measure.is(Figure::lead_changes) ||
                                measure.is(Figure::decided_at) || measure.is(Figure::comeback) ||
                                measure.is(Figure::shutout);
  const double weight = is_of_the_course ? 0.5 : 1;
  // Of two sides' win rates, the one that rises comes first.
  const double lead = concern == Concern::who_wins && to > from ? 1.01 : 1;
  // Few wins are hardly noticed, but to lose half of them is no small matter.
  const bool is_small = size < 0.1 && (concern != Concern::who_wins || std::abs(to - from) < larger / 2);
  return {size >= 0.1 && concern != Concern::detail, concern, weight * lead * size, is_small};
}

bool has_same_games(const Tally& tally, Figure figure, const Tally& other, Figure other_figure) {
  return tally.games() >= block_size && tally.sums(figure).sums == other.sums(other_figure).sums &&
         tally.histogram(figure) == other.histogram(other_figure);
}

Estimate paired_difference(const Tally& tally, const Measure& measure, const Tally& baseline,
                           const Measure& baseline_measure, double confidence) {
  const BatchedEstimate own = batched(tally, measure, confidence);
  const BatchedEstimate base = batched(baseline, baseline_measure, confidence);
  const bool has_histogram = measure.topic == Measure::Topic::score || measure.is(Figure::length) ||
                             measure.is(Figure::seconds) || measure.is(Figure::margin);
  if ((measure.kind == Measure::Kind::percentile || (has_histogram && has_few_batches(own, base))) &&
      has_same_games(tally, measure.figure, baseline, baseline_measure.figure))
    return {0, 0, 0};
  const Estimate paired = change_between(own, base, confidence);
  if (measure.kind != Measure::Kind::rate || has_few_batches(own, base)) return paired;
  return with_rule_of_three(paired, static_cast<double>(std::min(tally.games(), baseline.games())),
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
  return {sign == std::string::npos ? "" : text.substr(0, sign), *size,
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

Measure relative_margin() {
  return {.name = "margin over score",
          .kind = Measure::Kind::rate,
          .figure = Figure::margin,
          .label = "the winning margin over the mean score",
          .is_plural = false};
}

Measure mean_score() {
  return {.name = "mean score",
          .figure = Figures{}.score(Player{}),
          .topic = Measure::Topic::score,
          .label = "the mean score of all players",
          .is_plural = false};
}

Difference difference_in(const Trial& trial, const Trial& baseline, const Measure& measure,
                         const Tolerances& tolerances, double confidence) {
  if (is_derived(measure)) return difference_in_derived(measure, trial.tally, baseline.tally, confidence);
  const bool is_in_same_place = trial.tally.figures() == baseline.tally.figures() &&
                                trial.tally.own_metrics() == baseline.tally.own_metrics() &&
                                measure.owner != Measure::Owner::team;
  const Measure in_baseline = is_in_same_place ? measure : find_measure(baseline, measure.name);
  // Games that all ended alike need no batches to show that.
  const Tally::Totals changed = trial.tally.totals(Figure::other_outcome);
  const bool is_same_rate = measure.kind == Measure::Kind::rate &&
                            measure.figure < trial.tally.figures().own(0) &&
                            trial.reference == baseline.setup && changed.games == trial.tally.games() &&
                            changed.games == baseline.tally.games() && changed.sum == 0;
  const auto change_at = [&](double level) {
    if (is_same_rate) return with_rule_of_three({0, 0, 0}, static_cast<double>(changed.games), level);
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
         !is_relative_margin(measure) && trial.run_settings().score_unit != other.run_settings().score_unit;
}

}  // namespace popsim
