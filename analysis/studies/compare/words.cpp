#include "analysis/studies/compare/words.h"

#include <fmt/core.h>

#include "analysis/studies/common/difference_words.h"
#include "analysis/studies/common/player_words.h"
#include "analysis/studies/common/results_words.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// "shark players", of a table all alike.
std::string players_of(const Trial& trial) {
  return fmt::format("{} {}s", trial.run_settings().players.front().strategy,
                     trial.variant.info().player_noun);
}

/// What a variant shares with its baseline, if they are of a group or of the second table.
std::vector<std::string> group_of(const Trial& trial, const CompareResult& result) {
  const Comparison& comparison = *result.comparison;
  std::vector<std::string> group;
  if (!comparison.by.empty()) group = {together({trial.variant.phrases[comparison.axis_in(trial.variant)]})};
  if (comparison.is_at_second_table(&trial - result.results.trials.data()))
    group.push_back(players_of(trial));
  return group;
}

std::string label_of_key(const Key& key, const Trial& trial) {
  return label_of(key, trial.variant.resolved_settings(), trial.run_settings());
}

std::string effect_in_words(const GroupEffect& effect, const CompareResult& result) {
  using enum GroupEffect::Dependence;
  const Variant& variant = effect.trial->variant;
  const std::string grouping =
      label_of_key(variant.varied[result.comparison->axis_in(variant)].key, *effect.trial);
  std::string change = words_beyond(*effect.trial, *effect.baseline);
  if (const std::vector<std::string> group = group_of(*effect.trial, result); group.size() > 1)
    change += " among " + group.back();
  if (effect.dependence == unseen)
    return fmt::format("These games show no sign that the effect of {} depends on {}.", change, grouping);
  if (effect.dependence == little)
    return fmt::format("The effect of {} depends little on {}.", change, grouping);
  const auto& [low, high] = effect.ends;
  const Measure& measure = low.difference.measure;
  const auto course = [&](const GroupEffect::End& end) {
    const Difference& found = end.difference;
    return fmt::format(
        "from {} to {} with {}", Quantity::of(found.baseline_value, measure).rough(found.value),
        Quantity::of(found.value, measure).rough(found.baseline_value), group_of(*end.trial, result).front());
  };
  return fmt::format(
      "The effect of {} {} {}: {} go{} {}, and {}.", change,
      effect.dependence == in_size ? "points the same way throughout, but its size depends on" : "depends on",
      grouping, label_in(*low.trial, *effect.baseline, measure), measure.is_plural ? "" : "es", course(low),
      course(high));
}

void add_verdict(Answer& answer, const ComparedVariant& compared, const CompareResult& result) {
  const Contrast& contrast = compared.contrast;
  const std::string group = join(group_of(*contrast.trial, result), " and ");
  answer.say(Role::verdict,
             fmt::format("With {}{} in place of {}, {}", group.empty() ? "" : group + ", and ",
                         words_beyond(*contrast.trial, *contrast.baseline),
                         words_beyond(*contrast.baseline, *contrast.trial), changes_in_words(contrast)));
  if (compared.skill_table != nullptr) answer.say(Role::verdict, skill_in_words(compared));
}

/// Sentences go to the most important variant of each table, or to both if there are only two.
void add_verdicts(Answer& answer, const CompareResult& result) {
  for (const GroupEffect& effect : result.group_effects)
    answer.say(Role::verdict, effect_in_words(effect, result));
  const auto is_added = [&](const ComparedVariant& each) {
    return result.comparison->is_at_second_table(each.position);
  };
  const std::size_t most_told = result.finishing > 2 || !result.group_effects.empty() ? 1 : 2;
  for (std::size_t told = 0; const ComparedVariant& each : result.compared) {
    if (!is_added(each) && told++ < most_told) add_verdict(answer, each, result);
  }
  if (result.finishing == 1) add_details(answer, result.compared.front().contrast);
  const auto added = std::ranges::find_if(result.compared, is_added);
  if (added == result.compared.end()) return;
  const Trial& trial = *added->contrast.trial;
  answer.say(
      Role::verdict,
      fmt::format("The default players seldom or never run into {}, so {} of each variant were also played "
                  "among {}, who do.",
                  result.comparison->baselines.size() == 2 ? "this change" : "one or more of these changes",
                  counted(trial.tally.games(), "game"), players_of(trial)));
  add_verdict(answer, *added, result);
}

std::string verdict_in_words(const Contrast& contrast, const Difference& difference) {
  const Measure& measure = difference.measure;
  if (std::isnan(difference.change.value)) return "";
  if (changes_unit(measure, *contrast.trial, *contrast.baseline)) return "in other units";
  if (measure.is(Figure::margin) && contrast.is_misleading(difference)) return "moves with the scores";
  if (contrast.is_identical() && measure.topic != Measure::Topic::skill) return "untested: no game changed";
  if (difference.is_clear())
    return (difference.is_noticed() ? "" : "slightly ") + name_of(difference.verdict);
  return difference.verdict == Verdict::negligible ? "about the same" : "too close to call";
}

/// Adds the metrics that the variant's scripts recorded. The baseline has them only if it has the script.
void add_script_metrics(std::vector<Difference>& rows, const Contrast& contrast) {
  const Trial& trial = *contrast.trial;
  for (int at = 0; const OwnMetric& metric : trial.run_settings().metrics) {
    const Measure measure = own_metric(trial, at++);
    const double value = metric.is_optional ? estimate(trial.tally, measure).value : undefined;
    const auto is_it = [&](const Difference& row) { return row.measure.name == measure.name; };
    if (std::isnan(value) || std::ranges::any_of(rows, is_it)) continue;
    const Difference* shared = contrast.find(measure.name);
    rows.push_back(shared != nullptr ? *shared : Difference{measure, undefined, value, {}});
  }
}

Row overview_row(const Contrast& contrast, const Difference& difference) {
  const Measure& measure = difference.measure;
  const auto cell = [&](double value) {
    if (std::isnan(value)) return std::string();
    return (measure.topic == Measure::Topic::skill ? share_change(value) : Quantity::of(value, measure))
        .precise();
  };
  const bool has_change =
      !std::isnan(difference.change.value) && !changes_unit(measure, *contrast.trial, *contrast.baseline);
  return {bare(label_in(*contrast.trial, *contrast.baseline, measure)), cell(difference.baseline_value),
          cell(difference.value), has_change ? Quantity::change_in(difference.change, measure).precise() : "",
          verdict_in_words(contrast, difference)};
}

/// One table. Several variants each get a few rows, in the order in which they were given.
Table overview_of(const CompareResult& result) {
  std::map<std::size_t, const Contrast*> in_order;
  for (const ComparedVariant& each : result.compared) in_order[each.position] = &each.contrast;
  const Contrast& first = *in_order.begin()->second;
  const bool is_alone = result.finishing == 1 && group_of(*first.trial, result).empty();
  Table table{"differences", {"variant", "figure", "baseline", "this variant", "difference", "verdict"}};
  if (is_alone)
    table.columns = {"figure", words_beyond(*first.baseline, *first.trial),
                     words_beyond(*first.trial, *first.baseline), "difference", "verdict"};
  for (const auto& [position, contrast] : in_order) {
    std::vector<Difference> rows =
        is_alone || result.comparison->measures_skill ? contrast->overview() : contrast->told(2);
    add_script_metrics(rows, *contrast);
    std::vector<std::string> words = group_of(*contrast->trial, result);
    words.push_back(words_beyond(*contrast->trial, *contrast->baseline));
    for (const Difference& each : rows) {
      Row& row = table.rows.emplace_back();
      if (!is_alone) row.emplace_back(&each == rows.data() ? join(words, ", ") : "");
      std::ranges::move(overview_row(*contrast, each), std::back_inserter(row));
    }
  }
  return table;
}

/// Rates and other figures can't share an axis, so each kind has a plot, the others relative to the baseline.
Chart forest_plot(const CompareResult& result, bool of_shares, const std::string& baseline) {
  Chart plot{
      .title = of_shares ? "Differences in rates" : "Differences in other figures",
      .caption = fmt::format("Against {}, the largest first, with 95% intervals. A hollow mark is about "
                             "the same, or too close to call.",
                             baseline),
      .source = "differences",
      .x_label = of_shares ? "percentage points" : "change from the baseline's value",
      .is_percent = true,
      .is_in_points = of_shares,
      .marks = {0}};
  for (const ComparedVariant& each : result.compared) {
    const Contrast& contrast = each.contrast;
    const std::string variant = result.finishing > 1 ? ", " + contrast.trial->variant.label() : "";
    for (const Difference& difference : contrast.differences) {
      const Measure& measure = difference.measure;
      const double scale = of_shares ? 1 : std::abs(difference.baseline_value);
      const bool is_detail =
          difference.importance().concern == Importance::Concern::detail && measure.name != skill_edge;
      if (measure.is_share() != of_shares || is_detail || contrast.is_misleading(difference) || !(scale > 0))
        continue;
      const Estimate& change = difference.change;
      plot.bars.push_back({bare(label_in(*contrast.trial, *contrast.baseline, measure)) + variant,
                           {change.value / scale, change.low / scale, change.high / scale},
                           difference.is_clear()});
    }
  }
  plot.keep_largest([](const Estimate& change) { return std::abs(change.value); });
  return plot;
}

void add_findings(Answer& answer, const CompareResult& result) {
  const Comparison& comparison = *result.comparison;
  const Trial& base = result.results.trials[comparison.baseline_of(0)];
  const std::string against =
      comparison.by.empty() ? together(base.variant.words()) : "the baseline of each group";
  add_verdicts(answer, result);
  if (const std::optional<Key>& key = result.grouping_to_try) {
    answer.say(Role::verdict, "More than one thing varies.",
               FollowUp{"To compare like with like, for each value of " + label_of_key(*key, base),
                        {.options = {{"by", {join(*key, ".")}}}}});
  }
  answer.overview.push_back(overview_of(result));
  answer.charts = {forest_plot(result, true, against), forest_plot(result, false, against)};

  if (result.finishing > result.compared.size()) {
    answer.say(Role::note, fmt::format("These differ most. All {} variants are in differences.csv.",
                                       with_commas(result.finishing)));
    answer.hints.push_back(write_all_rows);
  } else if (result.finishing > 2 && comparison.by.empty()) {
    answer.say(Role::note,
               fmt::format("The answer leads with the variant that differs most from {}.", against));
  }
  answer.say(Role::note, fmt::format("Verdicts allow for all {} comparisons. {}",
                                     with_commas(result.contrasts.comparisons),
                                     tolerances_in_words(comparison.tolerances)));
  if (comparison.measures_skill)
    answer.say(
        Role::note,
        "Skill is measured among equals, without the traits, teams and house rules of single players.");
}

void add_learning(Answer& answer, const CompareResult& result) {
  std::vector<std::string> doubtful;
  for (const Relearned& each : result.relearned) {
    if (each.is_told && !each.holds)
      doubtful.push_back(label_in(*each.trial, *each.baseline, each.first.measure) +
                         (result.finishing > 1 ? " with " + each.trial->variant.label() : ""));
  }
  if (!doubtful.empty()) {
    answer.say(
        Role::verdict,
        fmt::format("When the players were learned again, from other luck, the change did not hold in {}.",
                    some_of(doubtful, 6)));
  } else if (std::ranges::any_of(result.relearned, &Relearned::is_told)) {
    answer.say(Role::detail,
               "Each of these changes held when the players were learned again, from other luck.");
  }
  answer.say(Role::note,
             fmt::format("Every seat is taken by a player who learned that variant from {} against itself. "
                         "Intervals don't cover the luck of learning.",
                         counted(result.results.trials.front().run_settings().games, "game")));
  for (std::size_t at = 0; const std::string& text : result.learned_players)
    answer.files.push_back(OutputFile::of(learned_file(at++), text));
  answer.tables.push_back(relearned_table(result.relearned));
  // They would be games of players that no file holds yet.
  answer.examples.clear();
}

}  // namespace

Answer describe(const CompareResult& result) {
  const std::span<const Trial> trials = result.results.trials;
  Answer answer;
  if (const Finishing finishing(trials);
      result.compared.empty() && finishing.trials.size() > 1 && result.comparison->by.empty()) {
    answer.say(Role::verdict, "The baseline stalls, so nothing is set against it.",
               FollowUp{"To compare the variants that finish",
                        {.options = {{"baseline", {finishing.trials.front().variant.name}}}}});
  } else if (result.compared.empty()) {
    answer.say(Role::verdict, "So there is nothing to compare.");
  } else {
    add_findings(answer, result);
  }
  if (std::ranges::any_of(trials, [&](const Trial& trial) {
        return trial.run_settings().seed != trials.front().run_settings().seed;
      })) {
    answer.warnings.emplace_back(
        "the variants have different seeds, so they don't meet the same luck and the intervals are wider; "
        "give all the same seed");
  }

  answer.tables.push_back(differences_table(result.contrasts));
  std::vector<Row> metrics;
  metrics.reserve(result.metrics.size());
  for (const auto& [trial, name, found] : result.metrics)
    metrics.push_back({trial->variant.name, name, found.value, found.low, found.high});
  add_results(answer, trials, std::move(metrics));
  if (!result.learned_players.empty()) add_learning(answer, result);
  add_checks(answer, result.results);
  return answer;
}

}  // namespace popsim
