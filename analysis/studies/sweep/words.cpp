#include "sim/base/words.h"

#include <fmt/core.h>

#include "analysis/studies/common/words.h"
#include "analysis/studies/sweep/study.h"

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

/// A level's value, or its range, as "3 to 5".
Cell label_cell(const SweepLevels& levels, std::size_t level) {
  const Value& last = levels.last(level);
  return levels.first(level) == last ? Cell::of(last)
                                     : Cell(to_plain(levels.first(level)) + " to " + to_plain(last));
}

/// A level's value, or the middle of its range.
Cell middle_cell(const SweepLevels& levels, std::size_t level) {
  const Value& last = levels.last(level);
  return levels.first(level) == last ? Cell::of(last)
                                     : Cell((levels.first(level).number() + last.number()) / 2);
}

std::vector<Table> tables_of(const SweepResult& result) {
  constexpr ArrayBy<Term::Kind, const char*, 3> kinds = {{"main", "curvature", "interaction"}};
  Table terms = Table::of(effects_schema);
  for (const Effects& effects : result.regression->effects) {
    for (std::size_t at = 0; at < effects.of_term.size(); ++at) {
      const Term& term = result.regression->terms[at];
      const Estimate& effect = effects.of_term[at];
      terms.add(effects.measure.name,
                term.setting + (term.other_setting.empty() ? "" : " × " + term.other_setting),
                kinds[term.kind], term.setting, term.value, term.other_setting, term.other_value, effect,
                effects.share_of_term[at], effects.fit);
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
    const std::size_t width = axes[1].size();
    for (std::size_t at = 0; at < means.size(); ++at) {
      // The first row has every column, even an empty one.
      if (at < width || variants[at] > 0)
        heat.rows.push_back({effects->measure.name, axes[0].factor->name, label_cell(axes[0], at / width),
                             axes[1].factor->name, label_cell(axes[1], at % width), means[at], variants[at]});
    }
  }
  return {std::move(terms), std::move(curves), std::move(heat)};
}

/// The position of a factor among what a variant varies, or the number of those if it is the variant itself.
std::size_t axis_of(const Factor& factor, const Variant& variant) {
  return std::ranges::find(variant.varied, factor.name,
                           [](const Assignment& each) { return join(each.key, "."); }) -
         variant.varied.begin();
}

std::string factor_label(const Factor& factor, const SweepResult& result) {
  const Variant& variant = result.trials.front()->variant;
  return factor.is_crossed ? "the variant"
                           : label_of(variant.varied[axis_of(factor, variant)].key,
                                      variant.resolved_settings(), variant.run_settings());
}

/// "3", "3 to 5" or "advanced scoring". With `in_full`, a number is named too: "3 players".
std::string level_name(const SweepLevels& levels, std::size_t level, const SweepResult& result,
                       bool in_full = false) {
  const Factor& factor = *levels.factor;
  const std::string first = to_plain(levels.first(level));
  if (levels.first(level) != levels.last(level))
    return (in_full ? factor_label(factor, result) + " at " : "") + first + " to " +
           to_plain(levels.last(level));
  if (factor.is_crossed || (factor.is_numeric && !in_full)) return to_plain(levels.first(level));
  const auto trial = std::ranges::find(factor.of_trial, level * levels.pooled) - factor.of_trial.begin();
  const Variant& variant = result.trials[trial]->variant;
  return together({variant.phrases[axis_of(factor, variant)]});
}

std::string settings_of(const Term& term, const SweepResult& result) {
  std::vector<std::string> labels;
  for (const Factor& factor : result.factors) {
    if (factor.name == term.setting || factor.name == term.other_setting)
      labels.push_back(factor_label(factor, result));
  }
  return listed(labels, "and");
}

std::string figure_label(const Measure& measure, const SweepResult& result) {
  return label_of(measure, result.trials.front()->run_settings());
}

/// A mean that allows for the other settings can stray beyond what a share can be.
Quantity mean_at(const SweepMeans& curve, std::size_t level) {
  const Measure& measure = curve.effects->measure;
  const double mean = curve.means[level];
  return Quantity::of(measure.is_share() ? std::clamp(mean, 0.0, 1.0) : mean, measure);
}

std::string describe_peak(const SweepPeak& peak, const SweepResult& result) {
  const auto& [effects, axes, means, scatters, variants] = peak.curve;
  const Measure& measure = effects->measure;
  const double top = peak.curve.means[peak.level];
  const double lead = std::min(std::abs(top - means.front()), std::abs(top - means.back()));
  std::vector<std::string> points;
  for (const std::size_t level : {peak.level, std::size_t{0}, means.size() - 1})
    points.push_back(mean_at(peak.curve, level).rough(means[level] + lead) + " at " +
                     level_name(axes[0], level, result));
  return fmt::format("{} {} {} at a middle value of {}: {}, against {} and {}.",
                     capitalized(figure_label(measure, result)), measure.is_plural ? "are" : "is",
                     top > means.front() ? "highest" : "lowest", factor_label(*axes[0].factor, result),
                     points[0], points[1], points[2]);
}

std::string describe_ends(const LargestEffect& effect, const SweepResult& result) {
  const Measure& measure = effect.effects->measure;
  const double from = effect.curve.means[effect.from];
  const double to = effect.curve.means[effect.to];
  const std::string first = mean_at(effect.curve, effect.from).rough(to);
  return fmt::format(
      "{} with {}, and {} with {}.",
      as_sentence(figure_in_words(measure, result.trials.front()->run_settings(), first), measure),
      level_name(effect.curve.axes[0], effect.from, result, true),
      mean_at(effect.curve, effect.to).rough(from),
      level_name(effect.curve.axes[0], effect.to, result, true));
}

std::string describe_effect(const LargestEffect& effect, const SweepResult& result) {
  const Measure& measure = effect.effects->measure;
  const std::string topic = measure.is(Figure::seconds) ? "the length" : figure_label(measure, result);
  const std::string settings = capitalized(settings_of(*effect.term, result));
  if (effect.term->kind == Term::Kind::interaction)
    return fmt::format("{} matter most to {}, and in combination.", settings, topic);
  std::string figures = effect.peak ? describe_peak(*effect.peak, result) : describe_ends(effect, result);
  if (result.factors.size() == 1) return figures;
  return fmt::format("{} matters most to {}{}. {}", settings,
                     measure.is_players_win_rate() && !result.was_asked ? "who wins" : topic,
                     effect.importance.size < 0.05 ? ", but only slightly" : "", figures);
}

void tell_effects(Answer& answer, const SweepResult& result) {
  const bool is_full_grid = result.regression->is_full_grid;
  Table table{
      "effects",
      {"figure", "what matters most", "over", is_full_grid ? "mean effect" : "estimate for the whole grid"}};
  for (const LargestEffect& effect : result.largest) {
    const bool leads = table.rows.size() < 2 || result.was_asked;
    if (leads || effect.peak || (result.factors.size() == 1 && effect.importance.is_noticed))
      answer.say(leads ? Role::verdict : Role::detail, describe_effect(effect, result));
    const Measure& measure = effect.effects->measure;
    const SweepLevels levels(*effect.curve.axes[0].factor, result.trials.size());
    const ArrayBy<Term::Kind, std::string, 3> spans = {
        {level_name(levels, 0, result) + " to " + level_name(levels, effect.term->level, result),
         "the middle to the ends", "in combination"}};
    table.rows.push_back({bare(figure_label(measure, result)), bare(settings_of(*effect.term, result)),
                          spans[effect.term->kind], Quantity::change_in(effect.change, measure).precise()});
  }
  std::vector<std::string> unmoved;
  std::ranges::transform(result.unmoved, std::back_inserter(unmoved),
                         [&](const Effects* each) { return figure_label(each->measure, result); });
  const std::string on = unmoved.empty() ? "" : " on " + listed(unmoved, "or");
  if (result.regression->terms.empty()) {
    answer.say(Role::verdict, "These variants can't tell the settings' effects apart.");
  } else if (result.largest.empty() || !unmoved.empty()) {
    answer.say(Role::verdict,
               is_full_grid
                   ? fmt::format("No varied setting has an effect{} that these games can show.", on)
                   : fmt::format("Every effect{} is too close to call: a larger sample may show some.", on));
  }
  if (result.other_peak) answer.say(Role::detail, describe_peak(*result.other_peak, result));
  if (result.factors.size() == 1 || result.largest.empty()) return show_variants(answer, result.trials);
  answer.overview.push_back(std::move(table));
}

Chart chart_of(const SweepMeans& of, const SweepResult& result) {
  const std::string label = bare(figure_label(of.effects->measure, result));
  const SweepLevels& across = of.axes.back();
  const bool is_curve = of.axes.size() == 1;
  Chart chart{
      .kind = Chart::Kind::lines,
      .title = fmt::format("{} by {}", capitalized(label), bare(factor_label(*of.axes[0].factor, result))),
      .caption = result.regression->is_full_grid
                     ? "Averaged over any other varied settings."
                     : "Less what the fit puts down to any other varied settings.",
      .source = "curves",
      .x_label = bare(factor_label(*across.factor, result)),
      .y_label = is_curve ? label : bare(factor_label(*of.axes[0].factor, result)),
      .is_percent = of.effects->measure.is_share(),
      // The curves of one metric share a scale, or a setting that hardly matters would look as steep as any.
      .scale = is_curve ? label : ""};
  for (std::size_t at = 0; at < of.means.size(); ++at) {
    const std::size_t column = at % across.size();
    if (column == 0)
      chart.series.push_back({is_curve ? label : level_name(of.axes[0], at / across.size(), result)});
    chart.series.back().x.push_back(
        is_curve && across.factor->is_numeric ? middle_cell(across, at) : level_name(across, column, result));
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

Schemas sweep_schemas() { return {&effects_schema, &curves_schema, &heatmap_schema}; }

Answer describe(const SweepResult& result) {
  constexpr std::ptrdiff_t most_charted_factors = 4;
  Answer answer;
  if (result.largest.empty() || !result.largest.front().effects->measure.is_table_win_rate())
    say_table_wins(answer, result.trials);
  if (result.has_findings) tell_effects(answer, result);
  for (const Effects& effects : result.regression->effects) {
    for (const SweepMeans& curve : result.curves) {
      if (curve.effects == &effects && curve.axes[0].factor - result.factors.data() < most_charted_factors)
        answer.charts.push_back(chart_of(curve, result));
    }
  }
  for (const SweepMeans& map : result.heat_maps) answer.charts.push_back(chart_of(map, result));
  if (result.regression->is_partial)
    answer.warnings.emplace_back(
        "there are too few variants, or too many values, to fit every effect; take a larger sample, or vary "
        "less");
  const std::span<const Trial> trials = result.results.trials;
  answer.tables.push_back(summary_table(trials));
  std::ranges::move(tables_of(result), std::back_inserter(answer.tables));
  add_result_tables(answer.tables, trials, {});
  add_charts_and_examples(answer, trials, nullptr);
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
