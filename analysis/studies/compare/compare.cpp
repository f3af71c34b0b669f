#include "analysis/studies/compare/compare.h"

#include <fmt/core.h>

#include "analysis/studies/common/caveats.h"
#include "analysis/studies/common/contrast.h"
#include "analysis/studies/common/results_words.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "analysis/studies/compare/request.h"
#include "analysis/studies/compare/second_table.h"
#include "sim/base/settings/toml_writer.h"
#include "sim/base/stop.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// The strongest strategy alone among others.
struct SkillTest {
  const char* name;
  const char* label;
  const char* suffix;  ///< Of its trials' names.
  StrategyInfo::Role field;
};

constexpr std::array skill_tests = {
    SkillTest{skill_premium, "the edge of skill over random play", " (skill)", StrategyInfo::Role::simplest},
    SkillTest{skill_edge, "the edge of skill over ordinary play", " (skill edge)",
              StrategyInfo::Role::usual}};

Trial skill_trial(const Variant& variant, const SkillTest& test) {
  const Game& game = *variant.run_settings().game;
  Value::List strategies(variant.run_settings().players.size(), game.strategy_for(test.field));
  strategies.front() = game.strategy_for(StrategyInfo::Role::strongest);
  return auxiliary(variant.with_equals(variant.name + test.suffix, strategies));
}

Measure lone_win_rate(const Trial& trial) { return win_rate_of(Player{}, trial.tally.figures()); }

Estimate premium_of(const Trial& trial) {
  return shifted(estimate(trial.tally, lone_win_rate(trial)), -fair_share(trial));
}

Difference difference_in_skill(const SkillTest& test, const Trial& trial, const Trial& baseline,
                               const Tolerances& tolerances, double confidence) {
  const auto change_at = [&](double level) {
    return shifted(
        paired_difference(trial.tally, lone_win_rate(trial), baseline.tally, lone_win_rate(baseline), level),
        fair_share(baseline) - fair_share(trial));
  };
  const Measure measure{.name = test.name,
                        .kind = Measure::Kind::rate,
                        .figure = lone_win_rate(trial).figure,
                        .topic = Measure::Topic::skill,
                        .label = test.label,
                        .is_plural = false};
  const double tolerance = tolerances.of(measure, 0);
  return {measure,
          premium_of(baseline).value,
          premium_of(trial).value,
          change_at(usual_confidence),
          tolerance,
          verdict_on(change_at(confidence), tolerance)};
}

/// The position of a key among what was varied, or the number of those.
std::size_t place_of(const std::string& key, const Variant& variant) {
  std::size_t at = 0;
  while (at < variant.varied.size() && !same_name(join(variant.varied[at].key, "."), key)) ++at;
  return at;
}

/// A variant's name without one varied key, which its like in each other group shares.
std::string name_within_group(const Variant& variant, const std::string& by) {
  std::vector<Assignment> rest = variant.varied;
  rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place_of(by, variant)));
  return std::string(trim(variant.own_name() + " " + name_of(rest)));
}

/// "shark players", of a table all alike.
std::string players_of(const Trial& trial) {
  return fmt::format("{} {}s", trial.run_settings().players.front().strategy,
                     trial.variant.info().player_noun);
}

/// Makes each variant's contrast when it is wanted, since thousands would be too many to hold.
class Contrasts {
 public:
  Contrasts(Comparison comparison, std::span<const Trial> trials)
      : comparison_(std::move(comparison)), trials_(trials), variants_(reported(trials).size()) {
    for (std::size_t at = 0; at < variants_; ++at) {
      if (at == comparison_.baseline_of(at)) continue;
      others.push_back(at);
      comparisons += measures_at(at).size() + (comparison_.measures_skill_of(at) ? skill_tests.size() : 0);
    }
  }

  [[nodiscard]] const Trial& skill(std::size_t test, std::size_t variant) const {
    return trials_[variants_ + test * (variants_ - comparison_.second_table.size()) + variant];
  }

  [[nodiscard]] Contrast operator[](std::size_t at) const {
    throw_if_stopped();
    const Trial& trial = trials_[at];
    const std::size_t base = comparison_.baseline_of(at);
    Contrast contrast(trial, trials_[base]);
    contrast.shown = comparison_.shown;
    std::vector<std::string> group;
    if (!comparison_.by.empty())
      group = {together({trial.variant.phrases[place_of(comparison_.by, trial.variant)]})};
    if (comparison_.is_at_second_table(at)) group.push_back(players_of(trial));
    contrast.group = join(group, " and ");
    const double confidence = each_of(static_cast<double>(comparisons), trial.confidence);
    for (const Measure& measure : measures_at(at))
      contrast.differences.push_back(
          difference_in(trial, trials_[base], measure, comparison_.tolerances, confidence));
    for (std::size_t test = 0; comparison_.measures_skill_of(at) && test < skill_tests.size(); ++test) {
      contrast.differences.push_back(difference_in_skill(
          skill_tests[test], skill(test, at), skill(test, base), comparison_.tolerances, confidence));
    }
    return contrast;
  }

  std::vector<std::size_t> others;  ///< The positions of all but the baselines.
  std::size_t comparisons = 0;

 private:
  [[nodiscard]] std::vector<Measure> measures_at(std::size_t at) const {
    std::vector<Measure> measures = shared_measures(trials_[at], trials_[comparison_.baseline_of(at)]);
    for (const std::string& name : comparison_.shown) {
      if (name != skill_edge && name != skill_premium &&
          std::ranges::count(measures, name, &Measure::name) == 0)
        measures.push_back(find_measure(trials_[at], name));
    }
    return measures;
  }

  Comparison comparison_;
  std::span<const Trial> trials_;
  std::size_t variants_;
};

/// Against random play nearly any skill wins nearly always, so this speaks of ordinary players.
std::string describe_skill(const Contrast& contrast, const Trial& table, const Trial& baselines_table) {
  const Difference& edge = *contrast.find(skill_edge);
  const RunSettings& run = table.run_settings();
  const double own = edge.value + fair_share(table);
  const double theirs = edge.baseline_value + fair_share(baselines_table);
  const std::string field = run.players.back().strategy + " " + table.variant.info().player_noun;
  constexpr std::array numbers = {"", "one", "two", "three", "four", "five", "six", "seven"};
  const bool is_same_size = fair_share(table) == fair_share(baselines_table);
  const char* outcome = edge.change.value > 0 ? "Skill counts for more" : "Skill counts for less";
  if (!edge.is_clear())
    outcome = edge.verdict == Verdict::negligible ? "Skill counts for about as much"
                                                  : "Whether skill counts for more is too close to call";
  return fmt::format("{}: one {} {} {}{} wins {} with {}, and {} with {}. A fair share is {}{}.", outcome,
                     run.players.front().strategy, run.player_count() == 2 ? "against" : "among",
                     is_same_size ? std::string(numbers.at(run.players.size() - 1)) + " " : "",
                     run.player_count() == 2 && is_same_size ? field : field + "s",
                     rough(own, edge.is_clear() ? theirs : own, edge.measure), contrast.own_words(),
                     rough(theirs, edge.is_clear() ? own : theirs, edge.measure), contrast.baseline_words(),
                     rough(fair_share(table), edge.measure),
                     is_same_size ? "" : ", and " + rough(fair_share(baselines_table), edge.measure));
}

/// Says for the first few changes whether their effect is the same in each group.
void conclude_on_groups(Answer& answer, const Contrasts& contrasts, std::span<const Trial> variants,
                        const std::string& by) {
  std::vector<std::string> changes;
  for (const std::size_t at : contrasts.others) {
    if (changes.size() < 3) add_once(changes, name_within_group(variants[at].variant, by));
  }
  const Variant& first = variants.front().variant;
  const std::string grouping =
      label_of(first.varied[place_of(by, first)].key, first.ledger(), first.run_settings());
  for (const std::string& change : changes) {
    std::vector<Contrast> groups;
    for (const std::size_t at : contrasts.others) {
      if (name_within_group(variants[at].variant, by) == change) groups.push_back(contrasts[at]);
    }
    std::erase_if(groups, std::mem_fn(&Contrast::stalls));
    if (groups.size() > 1 && !std::ranges::all_of(groups, &Contrast::is_identical))
      answer.conclusions.push_back(describe_groups(groups, grouping));
  }
}

/// With two settings varied, a variant may differ from the baseline in both.
void suggest_groups(Answer& answer, std::span<const Trial> variants) {
  const Variant& first = variants.front().variant;
  const Variant& last = variants.back().variant;
  std::vector<Key> keys;
  for (std::size_t at = 0; at < std::min(first.varied.size(), last.varied.size()); ++at) {
    const Key& key = first.varied[at].key;
    const bool is_a_switch = key.front() == "house" && key.back() == "on";
    if (first.varied[at].value != last.varied[at].value && !is_a_switch)
      keys.insert(key == Key{"players"} ? keys.begin() : keys.end(), key);
  }
  if (keys.empty() || (keys.size() == 1 && first.own_name() == last.own_name())) return;
  answer.follow_ups.push_back(
      {fmt::format("More than one thing varies. To compare like with like, for each value of {}",
                   label_of(keys.front(), first.ledger(), first.run_settings())),
       {.options = {{"by", {join(keys.front(), ".")}}}}});
}

/// The position of each variant's baseline, when each value of a varied key makes a group.
std::vector<std::size_t> baselines_in_groups(const Experiment& experiment, const Value& by,
                                             const std::optional<Value>& wanted) {
  const std::string key = to_plain(by);
  Experiment first_group;
  std::map<std::pair<std::string, std::string>, std::size_t> positions;
  std::vector<std::string> groups;
  for (const Variant& variant : experiment.variants) {
    const std::size_t place = place_of(key, variant);
    if (place == variant.varied.size()) {
      std::vector<std::string> keys;
      keys.reserve(variant.varied.size());
      for (const Assignment& each : variant.varied) keys.push_back(join(each.key, "."));
      if (keys.empty()) by.origin().refuse(excerpt(key) + " is not varied", vary_something);
      by.origin().refuse(fmt::format("{} is not varied; {}", excerpt(key), suggestion(key, keys)));
    }
    positions[{to_toml(variant.varied[place].value), name_within_group(variant, key)}] = groups.size();
    groups.push_back(to_toml(variant.varied[place].value));
    if (groups.back() != groups.front()) continue;
    Variant& member = first_group.variants.emplace_back(variant);
    member.name = name_within_group(variant, key);
    member.varied.erase(member.varied.begin() + static_cast<std::ptrdiff_t>(place));
  }
  if (first_group.variants.size() < 2)
    by.origin().refuse("nothing else varies, so a group has nothing to compare", vary_something);
  const std::string& name = first_group.variants[wanted ? first_group.find(*wanted) : 0].name;
  std::vector<std::size_t> baselines;
  for (const std::string& group : groups) {
    const auto found = positions.find({group, name});
    if (found == positions.end())
      by.origin().refuse(
          fmt::format("the group {} has no {}; vary the same values in each", excerpt(group), name));
    baselines.push_back(found->second);
  }
  return baselines;
}

Table differences_table(const Contrasts& contrasts) {
  const auto add_rows = [contrasts](const AddRow& add) {
    for (const std::size_t at : contrasts.others) {
      const Contrast contrast = contrasts[at];
      for (const Difference& each : contrast.differences) {
        add({contrast.trial->variant.name, contrast.baseline->variant.name, each.measure.name,
             each.change.value, each.change.low, each.change.high, name_of(each.verdict), each.value,
             each.baseline_value, each.tolerance});
      }
    }
  };
  return {"differences",
          {"variant", "baseline", "metric", "difference", "low", "high", "verdict", "value", "baseline_value",
           "tolerance"},
          {},
          add_rows};
}

/// Rates and other figures can't share an axis, so each kind has a plot, the others relative to the baseline.
Chart forest_plot(bool of_shares, const std::string& baseline) {
  return {.title = of_shares ? "Differences in rates" : "Differences in other figures",
          .caption = fmt::format("Against {}, the largest first, with 95% intervals. A hollow mark is about "
                                 "the same, or too close to call.",
                                 baseline),
          .source = "differences",
          .x_label = of_shares ? "points" : "change from the baseline's value",
          .is_percent = true,
          .is_in_points = of_shares,
          .marks = {0}};
}

void add_bars(Chart& plot, const Contrast& contrast, bool names_variant) {
  for (const Difference& difference : contrast.differences) {
    const Measure& measure = difference.measure;
    const double scale = measure.is_share() ? 1 : std::abs(difference.baseline_value);
    const bool is_left_out = (is_detail(measure) && measure.name != skill_edge) ||
                             changes_unit(measure, *contrast.trial, *contrast.baseline);
    if (measure.is_share() != plot.is_in_points || is_left_out || !(scale > 0)) continue;
    const Estimate& change = difference.change;
    plot.bars.push_back({bare(label_of(measure, contrast.shared)) +
                             (names_variant ? ", " + contrast.trial->variant.label() : ""),
                         {change.value / scale, change.low / scale, change.high / scale},
                         difference.is_clear()});
  }
  plot.keep_largest([](const Estimate& change) { return std::abs(change.value); });
}

/// The variant with none of the rules, with each alone, and with all.
std::vector<Variant> with_and_without(const Variant& variant, const std::vector<std::string>& rules) {
  std::vector<Variant> variants;
  const auto add = [&](const auto& is_on) {
    std::vector<Assignment> changes;
    changes.reserve(rules.size());
    for (const std::string& rule : rules)
      changes.push_back({{"house", rule, "on"}, Value(is_on(rule)).from(Origin::flag(rule))});
    // What the axes set stays in the name, so that it can make groups.
    changes.insert(changes.begin(), variant.varied.begin(), variant.varied.end());
    variants.push_back(variant.varying(changes));
  };
  add([](const std::string&) { return false; });
  for (const std::string& alone : rules) add([&](const std::string& rule) { return rule == alone; });
  if (rules.size() > 1) add([](const std::string&) { return true; });
  return variants;
}

/// The rows that a comparison adds to metrics.csv.
std::vector<Row> comparison_metrics(const Contrasts& contrasts, std::span<const Trial> variants,
                                    const Comparison& comparison) {
  std::vector<Row> metrics;
  for (std::size_t at = 0; at < variants.size(); ++at) {
    const auto add_metric = [&](const std::string& name, const Estimate& found) {
      metrics.push_back({variants[at].variant.name, name, found.value, found.low, found.high});
    };
    for (const auto& [name, figure] :
         {std::pair{"other_winner_rate", Figure::other_winner}, {"new_winner_rate", Figure::new_winner}}) {
      if (variants[at].reference)
        add_metric(name, estimate(variants[at].tally, {name, Measure::Kind::rate, figure}));
    }
    for (std::size_t test = 0; comparison.measures_skill_of(at) && test < skill_tests.size(); ++test)
      add_metric(skill_tests[test].name, premium_of(contrasts.skill(test, at)));
  }
  return metrics;
}

}  // namespace

Comparison Comparison::load(const Catalog& catalog, const CompareRequest& request, Experiment& experiment,
                            bool is_audit) {
  ExperimentRequest wanted = request.experiment;
  wanted.wants_baseline = true;
  experiment = Experiment::load(wanted, catalog);
  check_one_game(experiment, is_audit ? "audit" : "compare");
  std::vector<Variant> second_table = take_second_table(experiment.variants);

  std::vector<std::string> rules = request.experiment.added_rules;
  if (rules.empty() && !is_audit)
    std::ranges::transform(experiment.variants.front().run_settings().house_rules, std::back_inserter(rules),
                           &RuleInForce::name);
  // Groups that would each hold one variant are there to try the rules in.
  const Variant& first = experiment.variants.front();
  const bool has_only_groups = request.by && first.varied.size() == 1 && first.own_name().empty();
  if ((experiment.variants.size() == 1 || has_only_groups) && !rules.empty()) {
    std::vector<Variant> all;
    for (const Variant& variant : experiment.variants)
      std::ranges::move(with_and_without(variant, rules), std::back_inserter(all));
    experiment.variants = std::move(all);
  }

  Comparison comparison{.tolerances = {}, .measures_skill = request.measures_skill};
  if (!is_audit && !request.adapts) comparison.second_table = std::move(second_table);
  if (request.by) {
    comparison.by = to_plain(*request.by);
    comparison.baselines = baselines_in_groups(experiment, *request.by, request.baseline);
    comparison.baseline = comparison.baselines.front();
  } else if (request.baseline) {
    comparison.baseline = experiment.find(*request.baseline);
  }
  comparison.tolerances = Tolerances(request.tolerances, Trial(experiment.variants[comparison.baseline]));
  for (const Value& metric : request.shown) {
    const bool is_skill = metric == Value(skill_edge) || metric == Value(skill_premium);
    comparison.measures_skill |= is_skill;
    add_once(comparison.shown, is_skill ? to_plain(metric) : shown_measure(experiment, metric));
  }
  return comparison;
}

std::vector<Trial> Comparison::plan(const std::vector<Variant>& variants) const {
  std::vector<Trial> trials;
  for (const Variant& variant : variants) {
    const Variant& base = variants[baseline_of(trials.size())];
    Trial& trial = trials.emplace_back(variant);
    const bool plays_same_games =
        variant.run_settings().player_count() == base.run_settings().player_count() &&
        variant.run_settings().seed == base.run_settings().seed;
    if (&variant != &base && plays_same_games) trial.reference = base.setup;
  }
  for (const SkillTest& test : std::span(skill_tests).first(measures_skill ? skill_tests.size() : 0)) {
    for (const Variant& variant : std::span(variants).first(variants.size() - second_table.size()))
      trials.push_back(skill_trial(variant, test));
  }
  return trials;
}

Answer Comparison::conclude(std::span<const Trial> trials) const {
  const std::span<const Trial> variants = reported(trials);
  const Contrasts contrasts(*this, trials);
  const Trial& base = variants[baseline];
  Answer answer;
  const std::string against =
      by.empty() && second_table.empty() ? together(base.variant.words()) : "the baseline of each group";
  answer.charts = {forest_plot(true, against), forest_plot(false, against)};
  std::vector<std::pair<double, std::size_t>> by_size;
  for (const std::size_t at : contrasts.others) {
    const Contrast contrast = contrasts[at];
    if (contrast.stalls()) continue;
    const std::vector<Difference> news = contrast.news();
    by_size.emplace_back(news.empty() || is_detail(news.front().measure) ? 0 : -news.front().size(), at);
    for (Chart& plot : answer.charts) add_bars(plot, contrast, contrasts.others.size() > 1);
  }
  if (!second_table.empty())
    answer.conclusions.push_back(
        fmt::format("The default players seldom or never run into {}, so {} of each variant were also played "
                    "among {}, who do.",
                    second_table.size() == 2 ? "this change" : "one or more of these changes",
                    counted(variants.back().tally.games(), "game"), players_of(variants.back())));
  if (!by.empty()) conclude_on_groups(answer, contrasts, variants, by);

  if (by_size.empty()) answer.conclusions = {"So there is nothing to compare."};

  constexpr std::size_t most_shown = 6;
  if (by_size.size() > most_shown) std::ranges::sort(by_size);
  for (const auto& [size, at] : std::span(by_size).first(std::min(by_size.size(), most_shown))) {
    const Contrast contrast = contrasts[at];
    answer.conclusions.push_back(contrast.describe());
    if (measures_skill_of(at) && !is_stalled(contrasts.skill(1, at).tally) &&
        !is_stalled(contrasts.skill(1, baseline_of(at)).tally))
      answer.conclusions.push_back(
          describe_skill(contrast, contrasts.skill(1, at), contrasts.skill(1, baseline_of(at))));
    answer.overview.push_back(contrast.overview(by_size.size() == 1 || second_table.size() == 2 ? 8 : 3));
  }

  answer.tables.push_back(differences_table(contrasts));
  add_caveats(answer, variants);
  if (by.empty()) suggest_groups(answer, variants.first(variants.size() - second_table.size()));
  add_results(answer, variants, comparison_metrics(contrasts, variants, *this));

  if (by_size.size() > most_shown) {
    answer.notes.push_back(
        fmt::format("These differ most. All {} variants are in differences.csv.", by_size.size()));
    answer.hints.push_back(write_all_rows);
  }
  answer.notes.push_back(
      fmt::format("Verdicts allow for all {} comparisons. {}", contrasts.comparisons, tolerances.describe()));
  answer.hints.push_back(Hint{"To change what counts as about the same, add `tolerance`."});
  if (measures_skill) {
    answer.notes.emplace_back(
        "Skill is measured among equals, without the traits, teams and house rules of single players.");
  } else {
    answer.hints.push_back(Hint{"To weigh luck against skill, add `skill`."});
  }
  if (std::ranges::any_of(variants, [&](const Trial& trial) {
        return trial.variant.run_settings().seed != base.variant.run_settings().seed;
      })) {
    answer.warnings.emplace_back(
        "the variants have different seeds, so they don't meet the same luck and the intervals are wider; "
        "give all the same seed");
  }
  return answer;
}

std::unique_ptr<ConcludingStudy> compare_study(const Catalog& catalog, const CompareRequest& request) {
  Experiment experiment;
  Comparison comparison = Comparison::load(catalog, request, experiment);
  if (experiment.variants.size() < 2)
    throw InputError(
        "compare needs two variants or more: more files, [[variants]] in the file, a house rule, or settings "
        "to vary",
        vary_something);
  if (request.adapts) return adapt_study(catalog, request, experiment);
  if (comparison.second_table.empty())
    comparison.second_table = second_table_for(reported(comparison.plan(experiment.variants)));
  std::ranges::copy(comparison.second_table, std::back_inserter(experiment.variants));
  auto study = std::make_unique<ConcludingStudy>(
      std::move(experiment), [comparison](auto trials) { return comparison.conclude(trials); });
  study->is_settled = [comparison](std::span<const Trial> trials) {
    const Contrasts contrasts(comparison, trials);
    return std::ranges::all_of(contrasts.others, [&](std::size_t at) { return contrasts[at].is_settled(); });
  };
  study->leaves_out_stalls = true;
  study->trials = comparison.plan(study->experiment.variants);
  return study;
}

}  // namespace popsim
