// Which of the varied settings matter, and to what.

#include <fmt/core.h>

#include "analysis/experiment/design.h"
#include "analysis/statistics/effects.h"
#include "analysis/studies/common/caveats.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/results_words.h"
#include "analysis/studies/common/stalls.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "analysis/studies/run/summary.h"
#include "analysis/studies/sweep/curves.h"
#include "analysis/studies/sweep/request.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// Those that take more than one value. Files and named variants are one more factor, called "variant".
std::vector<Factor> factors_of(std::span<const Trial> trials) {
  std::vector<Factor> factors;
  Factor rest{"variant", {}, "the variant", {}, true};
  for (const Trial& trial : trials) {
    const Variant& variant = trial.variant;
    for (std::size_t at = 0; const Assignment& change : variant.varied) {
      auto factor = std::ranges::find(factors, join(change.key, "."), &Factor::name);
      if (factor == factors.end())
        factor = factors.insert(
            factor,
            {join(change.key, "."), {}, label_of(change.key, variant.ledger(), variant.run_settings())});
      factor->values.push_back(change.value);
      factor->phrases.push_back(together({variant.phrases[at++]}));
    }
    rest.values.emplace_back(variant.own_name());
    rest.phrases.push_back(variant.own_name());
  }
  factors.push_back(std::move(rest));
  std::erase_if(factors, [&](const Factor& factor) {
    return factor.values.size() != trials.size() ||
           std::ranges::count(factor.values, factor.values.front()) == std::ssize(trials);
  });
  return factors;
}

std::string term_name(const Term& term) {
  return term.other_setting.empty() ? term.setting : term.setting + " × " + term.other_setting;
}

std::string labels_of(const Term& term, const std::vector<Factor>& factors) {
  std::vector<std::string> labels;
  for (const Factor& factor : factors) {
    if (factor.name == term.setting || factor.name == term.other_setting) labels.push_back(factor.label);
  }
  return listed(labels, "and");
}

std::string span_of(const Term& term) {
  if (term.kind == Term::Kind::main) return term.words;
  return term.kind == Term::Kind::curvature ? "the middle to the ends" : "in combination";
}

Table effects_table(const Regression& regression) {
  constexpr ArrayBy<Term::Kind, const char*, 3> kinds = {{"main", "curvature", "interaction"}};
  Table table{"effects",
              {"metric", "term", "kind", "setting", "change", "other_setting", "other_change", "effect",
               "low", "high", "share", "fit"}};
  for (const Effects& effects : regression.effects) {
    for (std::size_t at = 0; at < regression.terms.size(); ++at) {
      const Term& term = regression.terms[at];
      const Estimate& effect = effects.of_term[at];
      table.rows.push_back({effects.measure.name, term_name(term), kinds[term.kind], term.setting, term.value,
                            term.other_setting, term.other_value, effect.value, effect.low, effect.high,
                            effects.share_of_term[at], effects.fit});
    }
  }
  return table;
}

/// The term that does most to one measure.
struct Lever {
  const Effects* effects;
  std::size_t term;
  double size;  ///< As Difference has it.
  double weight;

  [[nodiscard]] const Estimate& effect() const { return effects->of_term[term]; }
  [[nodiscard]] std::string change() const { return worded_change(effect(), effects->measure.is_share()); }
};

/// A longer game has more of everything that is counted, which the minutes say already.
bool follows_length(const Lever& lever) {
  return lever.effects->measure.is(Figure::length) || lever.effects->measure.topic == Measure::Topic::count;
}

/// The levers that stand clear of the noise, the strongest first. If any measures are `shown`, only theirs.
std::vector<Lever> levers_of(const Regression& regression, std::span<const Trial> trials,
                             const std::vector<std::string>& shown) {
  const Trial& first = trials.front();
  const auto looks = static_cast<double>(regression.terms.size() * regression.effects.size());
  const double widening = normal_reach(each_of(looks)) / normal_reach(usual_confidence);
  std::vector<Lever> levers;
  for (const Effects& effects : regression.effects) {
    const std::size_t term = std::ranges::max_element(effects.share_of_term) - effects.share_of_term.begin();
    const Estimate& effect = effects.of_term[term];
    // With fewer players everyone wins more, which is no news.
    const bool is_arithmetic =
        effects.measure.topic == Measure::Topic::win_rate && regression.terms[term].setting == "players";
    const bool has_other_units = std::ranges::any_of(
        trials, [&](const Trial& trial) { return changes_unit(effects.measure, trial, first); });
    const bool is_wanted = shown.empty() ? !is_detail(effects.measure) && !is_arithmetic && !has_other_units
                                         : std::ranges::count(shown, effects.measure.name) > 0;
    if (!is_wanted || !(std::abs(effect.value) > widening * effect.half_width() + 1e-9)) continue;
    const double usual = estimate(first.tally, find_measure(first, effects.measure.name)).value;
    const Difference difference{effects.measure, usual, usual + effect.value, effect};
    levers.push_back({&effects, term, difference.size(), difference.weight()});
  }
  std::ranges::stable_sort(levers, std::greater(), &Lever::weight);
  return levers;
}

/// The playing time, and those `shown` or else the three other measures that move most.
std::vector<const Effects*> worth_a_chart(const Regression& regression, const std::vector<Lever>& levers,
                                          const std::vector<std::string>& shown) {
  std::vector<const Effects*> charted;
  for (const Effects& effects : regression.effects) {
    if (effects.measure.is(Figure::seconds) || std::ranges::count(shown, effects.measure.name) > 0)
      charted.push_back(&effects);
  }
  for (const Lever& lever : levers) {
    if (shown.empty() && charted.size() < 4 && !follows_length(lever) && lever.effects != charted.front())
      charted.push_back(lever.effects);
  }
  return charted;
}

std::string conclusion_on(const Lever& lever, const Term& term, const std::string& settings,
                          const RunSettings& run) {
  const Measure& measure = lever.effects->measure;
  const std::string lead = fmt::format("For {}, {}", label_of(measure, run), settings);
  if (term.kind == Term::Kind::interaction) return lead + " matter most in combination.";
  const Estimate& effect = lever.effect();
  const Estimate size = effect.value > 0 ? effect : Estimate{-effect.value, -effect.high, -effect.low};
  return fmt::format("{} matters most: from {}, {} {}{} {}by {}.", lead, span_of(term),
                     measure.is_plural ? "they" : "it", effect.value > 0 ? "rise" : "fall",
                     measure.is_plural ? "" : "s", lever.size < 0.1 ? "only slightly, " : "",
                     worded_change(size, measure.is_share()).substr(1));
}

void add_peaks(Answer& answer, const std::vector<Factor>& factors, const Regression& regression,
               const std::vector<const Effects*>& measures, const RunSettings& run) {
  const std::size_t most = answer.conclusions.size() + 3;
  for (const Effects* effects : measures) {
    for (const Factor& factor : factors) {
      std::string peak = describe_peak(factor, regression, *effects, run);
      if (!peak.empty() && answer.conclusions.size() < most) answer.conclusions.push_back(std::move(peak));
    }
  }
}

const char* why_no_lever(const Regression& regression) {
  if (regression.terms.empty()) return "These variants can't tell the settings' effects apart.";
  return regression.is_full_grid ? "No varied setting has an effect that these games can show."
                                 : "Every effect is too close to call: a larger sample may show some.";
}

Answer find_effects(std::span<const Trial> trials, const std::vector<std::string>& shown) {
  std::vector<const Workload*> workloads;
  for (const Trial& trial : trials) workloads.push_back(&trial);
  const std::vector<Factor> factors = factors_of(trials);
  const Regression regression = regress(workloads, factors);
  const std::vector<Lever> levers = levers_of(regression, trials, shown);
  const std::vector<const Effects*> charted = worth_a_chart(regression, levers, shown);
  const RunSettings& run = trials.front().variant.run_settings();

  Answer answer;
  Table table{"effects", {"figure", "what matters most", "over", "effect", "explains"}};
  std::vector<const Effects*> told = charted;
  bool has_headline = false;
  const auto on_time = std::ranges::find_if(
      levers, [](const Lever& lever) { return lever.effects->measure.is(Figure::seconds); });
  for (const Lever& lever : levers) {
    if (shown.empty() && lever.size < 0.01 && &lever != levers.data() &&
        !lever.effects->measure.is(Figure::seconds))
      continue;
    if (shown.empty() && follows_length(lever) && on_time != levers.end() && lever.term == on_time->term &&
        lever.effect().value * on_time->effect().value > 0)
      continue;
    const Term& term = regression.terms[lever.term];
    const std::string settings = labels_of(term, factors);
    // Playing time is what people ask about first, and the largest effect may be on something else.
    if (lever.effects->measure.is(Figure::seconds)) {
      answer.conclusions.insert(answer.conclusions.begin(), conclusion_on(lever, term, settings, run));
    } else if (!shown.empty() || (!follows_length(lever) && !std::exchange(has_headline, true))) {
      answer.conclusions.push_back(conclusion_on(lever, term, settings, run));
    }
    if (std::ranges::count(told, lever.effects) == 0 && !lever.effects->measure.is(Figure::length))
      told.push_back(lever.effects);
    table.rows.push_back({bare(label_of(lever.effects->measure, run)), bare(settings), span_of(term),
                          lever.change(),
                          fmt::format("{:.0f}%", 100 * lever.effects->share_of_term[lever.term])});
  }
  if (answer.conclusions.empty() && !levers.empty()) {
    const Term& term = regression.terms[levers.front().term];
    answer.conclusions.push_back(conclusion_on(levers.front(), term, labels_of(term, factors), run));
  }
  add_peaks(answer, factors, regression, told, run);
  if (levers.empty()) {
    answer.conclusions.emplace_back(why_no_lever(regression));
  } else {
    answer.show(std::move(table), 8, "effects.csv");
    answer.notes.push_back(fmt::format(
        R"({} "Explains" is a term's share of the variation between variants.)",
        regression.is_full_grid
            ? "A setting's effect is averaged over the other settings."
            : "Effects are estimates for the whole grid, and their intervals hold the sample's error too."));
  }
  if (regression.is_partial)
    answer.warnings.emplace_back(
        "there are too few variants, or too many values, to fit every effect; take a larger sample, or vary "
        "less");
  show_variants(answer, trials);
  answer.tables.push_back(effects_table(regression));
  add_curves(answer, factors, regression, charted, run);
  add_heat_maps(answer, factors, regression, charted, run);
  return answer;
}

/// A variant that stalls is left out of the effects, like one that can't be played.
Answer conclude_sweep(std::span<const Trial> trials, const std::vector<std::string>& shown) {
  const Finishing finishing(trials);
  Answer answer = find_effects(finishing.trials.size() < 2 ? trials : finishing.trials, shown);
  if (finishing.trials.size() < std::min<std::size_t>(trials.size(), 2)) withhold_findings(answer);
  add_caveats(answer, trials);
  add_results(answer, trials);
  // A sweep's main table is the one with a row for each variant.
  std::ranges::stable_partition(answer.tables, [](const Table& each) { return each.name == "summary"; });
  return answer;
}

}  // namespace

std::unique_ptr<ConcludingStudy> sweep_study(const Catalog& catalog, const SweepRequest& request) {
  ExperimentRequest wanted = request.experiment;
  wanted.skips_conflicts = true;
  if (request.sample)
    wanted.points = sample_for_effects(wanted.axes, *request.sample, Experiment::seed_of(wanted, catalog));
  Experiment experiment = Experiment::load(wanted, catalog);
  check_one_game(experiment, "sweep");
  if (experiment.variants.size() + experiment.skipped.size() < 2)
    throw InputError("sweep needs settings to vary", vary_something);
  std::vector<std::string> shown;
  for (const Value& metric : request.shown) add_once(shown, shown_measure(experiment, metric));
  auto study = study_of_variants(std::move(experiment),
                                 [shown](auto trials) { return conclude_sweep(trials, shown); });
  study->leaves_out_stalls = true;
  return study;
}

}  // namespace popsim
