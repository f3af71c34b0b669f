#include "analysis/studies/sweep/words.h"

#include <fmt/core.h>

#include "analysis/answer/quantity.h"
#include "analysis/experiment/labels.h"
#include "analysis/studies/common/results_words.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// "3", "3 to 5" or "advanced scoring". With `in_full`, a number is named too: "3 players".
std::string level_name(const SweepLevels& levels, std::size_t level, bool in_full = false) {
  const auto& [first, last] = levels.ranges[level];
  const Factor& factor = *levels.factor;
  if (first != last)
    return (in_full ? factor.label + " at " : "") + to_plain(first) + " to " + to_plain(last);
  if (levels.is_numeric && !in_full) return to_plain(first);
  return factor.phrases[std::ranges::find(factor.values, first) - factor.values.begin()];
}

std::string settings_of(const Term& term, const SweepResult& result) {
  std::vector<std::string> labels;
  for (const Factor& factor : result.factors) {
    if (factor.name == term.setting || factor.name == term.other_setting) labels.push_back(factor.label);
  }
  return listed(labels, "and");
}

std::string describe_peak(const SweepPeak& peak, const RunSettings& run) {
  const auto& [effects, axes, means, scatters, variants] = peak.curve;
  const Measure& measure = effects->measure;
  const double top = peak.curve.means[peak.level];
  const double lead = std::min(std::abs(top - means.front()), std::abs(top - means.back()));
  std::vector<std::string> points;
  for (const std::size_t level : {peak.level, std::size_t{0}, means.size() - 1})
    points.push_back(Quantity::of(means[level], measure).rough(means[level] + lead) + " at " +
                     level_name(axes[0], level));
  return fmt::format("{} {} {} at a middle value of {}: {}, against {} and {}.",
                     capitalized(label_of(measure, run)), measure.is_plural ? "are" : "is",
                     top > means.front() ? "highest" : "lowest", axes[0].factor->label, points[0], points[1],
                     points[2]);
}

std::string describe_ends(const LargestEffect& effect, const RunSettings& run) {
  const Measure& measure = effect.effects->measure;
  const double from = effect.curve.means[effect.from];
  const double to = effect.curve.means[effect.to];
  const std::string first = Quantity::of(from, measure).rough(to);
  const bool is_of_games = measure.kind == Measure::Kind::rate && measure.is_plural;
  return fmt::format(
      "{} with {}, and {} with {}.",
      measure.is(Figure::seconds)
          ? fmt::format("A game takes {} minutes", first)
          : fmt::format("{} {} {}{}", capitalized(label_of(measure, run)), measure.is_plural ? "are" : "is",
                        first, is_of_games ? " of games" : ""),
      level_name(effect.curve.axes[0], effect.from, true), Quantity::of(to, measure).rough(from),
      level_name(effect.curve.axes[0], effect.to, true));
}

std::string describe_effect(const LargestEffect& effect, const SweepResult& result, const RunSettings& run) {
  const Measure& measure = effect.effects->measure;
  const std::string topic = measure.is(Figure::seconds) ? "the length" : label_of(measure, run);
  const std::string settings = capitalized(settings_of(*effect.term, result));
  if (effect.term->kind == Term::Kind::interaction)
    return fmt::format("{} matter most to {}, and in combination.", settings, topic);
  std::string figures = effect.peak ? describe_peak(*effect.peak, run) : describe_ends(effect, run);
  if (result.factors.size() == 1) return figures;
  return fmt::format("{} matters most to {}{}. {}", settings,
                     measure.is_players_win_rate() && !result.was_asked ? "who wins" : topic,
                     effect.importance.size < 0.05 ? ", but only slightly" : "", figures);
}

void tell_effects(Answer& answer, const SweepResult& result, const RunSettings& run) {
  const bool is_full_grid = result.regression->is_full_grid;
  Table table{"effects", {"figure", "what matters most", "over", "effect"}};
  for (const LargestEffect& effect : result.largest) {
    const bool leads = table.rows.size() < 2 || result.was_asked;
    if (leads || effect.peak || (result.factors.size() == 1 && effect.importance.is_noticed))
      answer.say(leads ? Role::verdict : Role::detail, describe_effect(effect, result, run));
    const Measure& measure = effect.effects->measure;
    const ArrayBy<Term::Kind, std::string, 3> spans = {
        {effect.term->words, "the middle to the ends", "in combination"}};
    table.rows.push_back({bare(label_of(measure, run)), bare(settings_of(*effect.term, result)),
                          spans[effect.term->kind], Quantity::change_in(effect.change, measure).precise()});
  }
  std::vector<std::string> unmoved;
  std::ranges::transform(result.unmoved, std::back_inserter(unmoved),
                         [&](const Effects* each) { return label_of(each->measure, run); });
  const std::string on = unmoved.empty() ? "" : " on " + listed(unmoved, "or");
  if (result.regression->terms.empty()) {
    answer.say(Role::verdict, "These variants can't tell the settings' effects apart.");
  } else if (result.largest.empty() || !unmoved.empty()) {
    answer.say(Role::verdict,
               is_full_grid
                   ? fmt::format("No varied setting has an effect{} that these games can show.", on)
                   : fmt::format("Every effect{} is too close to call: a larger sample may show some.", on));
  }
  for (const SweepPeak& peak : std::span(result.peaks).first(std::min<std::size_t>(result.peaks.size(), 1)))
    answer.say(Role::detail, describe_peak(peak, run));
  if (result.factors.size() == 1 || result.largest.empty())
    return show_variants(answer, Finishing(result.results.trials).trials);
  answer.overview.push_back(std::move(table));
  answer.say(
      Role::note,
      is_full_grid
          ? "A setting's figures are averaged over the other settings."
          : "Effects are estimates for the whole grid, and their intervals hold the sample's error too.");
  answer.hints.push_back(write_all_rows);
}

Chart chart_of(const SweepMeans& of, const Regression& regression, const RunSettings& run) {
  const std::string label = bare(label_of(of.effects->measure, run));
  const SweepLevels& across = of.axes.back();
  const bool is_curve = of.axes.size() == 1;
  Chart chart{
      .kind = Chart::Kind::lines,
      .title = fmt::format("{} by {}", capitalized(label), bare(of.axes[0].factor->label)),
      .caption = regression.is_full_grid ? "Averaged over any other varied settings."
                                         : "Less what the fit puts down to any other varied settings.",
      .source = "curves",
      .x_label = bare(across.factor->label),
      .y_label = is_curve ? label : bare(of.axes[0].factor->label),
      .is_percent = of.effects->measure.is_share(),
      // The curves of one metric share a scale, or a setting that hardly matters would look as steep as any.
      .scale = is_curve ? label : ""};
  for (std::size_t at = 0; at < of.means.size(); ++at) {
    const std::size_t column = at % across.ranges.size();
    if (column == 0)
      chart.series.push_back({is_curve ? label : level_name(of.axes[0], at / across.ranges.size())});
    chart.series.back().x.push_back(is_curve && across.is_numeric ? middle_cell(across, at)
                                                                  : level_name(across, column));
    chart.series.back().y.push_back(of.means[at]);
  }
  if (is_curve) return chart;
  chart.kind = Chart::Kind::heat_map;
  chart.title += " and " + chart.x_label;
  chart.caption += " The stronger the shade, the higher.";
  chart.source = "heatmap";
  return chart;
}

}  // namespace

Answer describe(const SweepResult& result) {
  constexpr std::ptrdiff_t most_charted_factors = 4;
  const Finishing finishing(result.results.trials);
  const RunSettings& run =
      (result.has_findings ? finishing.trials : result.results.trials).front().run_settings();
  Answer answer;
  if (result.has_findings) {
    tell_effects(answer, result, run);
    for (const Effects& effects : result.regression->effects) {
      for (const SweepMeans& curve : result.curves) {
        if (curve.effects == &effects && curve.axes[0].factor - result.factors.data() < most_charted_factors)
          answer.charts.push_back(chart_of(curve, *result.regression, run));
      }
    }
    for (const SweepMeans& map : result.heat_maps)
      answer.charts.push_back(chart_of(map, *result.regression, run));
  }
  if (result.regression->is_partial)
    answer.warnings.emplace_back(
        "there are too few variants, or too many values, to fit every effect; take a larger sample, or vary "
        "less");
  for (Table& table : tables_of(result))
    answer.tables.push_back(result.has_findings ? std::move(table) : Table::of(*table.schema));
  add_results(answer, result.results.trials);
  // A sweep's main table is the one with a row for each variant.
  std::ranges::stable_partition(answer.tables, [](const Table& each) { return each.name == "summary"; });
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
