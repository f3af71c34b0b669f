#include "analysis/studies/sweep/study.h"

#include "analysis/experiment/design.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr std::size_t most_told = 5;

Experiment load_grid(const Catalog& catalog, const SweepRequest& request) {
  ExperimentRequest wanted = request.experiment;
  wanted.skips_conflicts = true;
  if (request.sample)
    wanted.points = sample_for_effects(wanted.axes, *request.sample, Experiment::seed_of(wanted, catalog));
  return Experiment::load(wanted, catalog);
}

/// Those that take more than one value. Files and named variants are one more factor, called "variant".
std::vector<Factor> factors_of(const std::vector<const Trial*>& trials) {
  std::vector<Factor> factors;
  for (const Assignment& axis : trials.front()->variant.varied) {
    Value::List values;
    for (const Trial* trial : trials) {
      const std::vector<Assignment>& varied = trial->variant.varied;
      if (const auto own = std::ranges::find(varied, axis.key, &Assignment::key); own != varied.end())
        values.push_back(own->value);
    }
    if (values.size() == trials.size()) factors.emplace_back(join(axis.key, "."), values);
  }
  Value::List names;
  for (const Trial* trial : trials) names.emplace_back(trial->variant.own_name());
  factors.emplace_back("variant", names).is_crossed = true;
  std::erase_if(factors, [](const Factor& factor) { return factor.values.size() == 1; });
  return factors;
}

SweepMeans means_of(const Effects& effects, const std::vector<SweepLevels>& axes,
                    const Regression& regression) {
  std::vector<std::string> settings;
  std::size_t cells = 1;
  for (const SweepLevels& axis : axes) {
    settings.push_back(axis.factor->name);
    cells *= axis.size();
  }
  std::vector<double> weights(cells);
  SweepMeans found{&effects, axes, weights, weights, std::vector<int>(cells)};
  const std::vector<double> values = regression.allowing_for_others(effects, settings);
  for (std::size_t at = 0; at < values.size(); ++at) {
    std::size_t cell = 0;
    for (const SweepLevels& axis : axes) cell = cell * axis.size() + axis.factor->of_trial[at] / axis.pooled;
    const double weight = regression.weights[at];
    weights[cell] += weight;
    found.means[cell] += weight * values[at];
    found.scatters[cell] += std::pow(weight * std::max(effects.scatter, effects.scatters[at]), 2);
    ++found.variants[cell];
  }
  for (std::size_t cell = 0; cell < cells; ++cell) {
    found.means[cell] /= weights[cell];
    found.scatters[cell] = std::sqrt(found.scatters[cell]) / weights[cell];
  }
  return found;
}

/// Few enough levels that in a sample no one variant makes a peak.
SweepMeans smooth_curve(const Effects& effects, const Factor& factor, const Regression& regression) {
  const std::size_t most =
      regression.is_full_grid ? 200 : std::max<std::size_t>(7, factor.of_trial.size() / 10);
  return means_of(effects, {SweepLevels(factor, most)}, regression);
}

/// How much wider a 95% interval must be, for one that is picked from among so many.
double widening_for(std::size_t looks) {
  return z_critical(bonferroni(static_cast<double>(looks))) / z_critical(usual_confidence);
}

std::optional<SweepPeak> peak_of(const SweepMeans& curve) {
  const std::vector<double>& means = curve.means;
  const auto [lowest, highest] = std::ranges::minmax_element(means);
  for (const auto peak : {highest, lowest}) {
    const std::size_t level = peak - means.begin();
    const double least = (*highest - *lowest) / 20 + 1e-9;
    const auto stands_out = [&](std::size_t end) {
      const double error =
          widening_for(means.size()) * std::hypot(curve.scatters[end], curve.scatters[level]);
      return std::abs(*peak - means[end]) > std::max(2 * curve.effects->luck + error, least);
    };
    if (curve.axes[0].factor->is_numeric && stands_out(0) && stands_out(means.size() - 1))
      return {{curve, level}};
  }
  return std::nullopt;
}

/// A longer game has more of everything that is counted, which the minutes say already.
bool follows_length(const Measure& measure) {
  return measure.is(Figure::length) || measure.topic == Measure::Topic::count;
}

/// Those that stand clear of the noise. If any measures are `shown`, only theirs.
std::vector<LargestEffect> clear_effects(const Regression& regression,
                                         const std::vector<const Trial*>& trials,
                                         const std::vector<std::string>& shown) {
  const double widening = widening_for(regression.terms.size() * regression.effects.size());
  const auto [fewest, most] =
      std::ranges::minmax(trials, {}, [](const Trial* trial) { return share_won_by_no_one(*trial); });
  const double fall_in_games_won = 1 - (1 - share_won_by_no_one(*most)) / (1 - share_won_by_no_one(*fewest));
  std::vector<LargestEffect> clear;
  for (const Effects& effects : regression.effects) {
    const Measure& measure = effects.measure;
    const std::size_t term = std::ranges::max_element(effects.share_of_term) - effects.share_of_term.begin();
    const Estimate& change = effects.of_term[term];
    // With fewer players everyone wins more, and with fewer games won everyone wins less, which is no news.
    const bool is_arithmetic =
        (measure.topic == Measure::Topic::win_rate &&
         regression.terms[term].setting == keys::players.front()) ||
        (measure.needs_a_winner() &&
         std::abs(change.value) - change.half_width() < fall_in_games_won * std::ranges::max(effects.values));
    const bool is_incomparable = std::ranges::any_of(trials, [&](const Trial* trial) {
      return is_moot(measure, *trial) || changes_unit(measure, *trial, *trials[0]);
    });
    const Importance importance =
        Importance::of(measure, effects.values[0], effects.values[0] + change.value);
    const bool is_detail = importance.concern == Importance::Concern::detail;
    const bool is_wanted = shown.empty() ? !is_detail && !is_arithmetic && !is_incomparable
                                         : std::ranges::count(shown, measure.name) > 0;
    if (is_wanted && std::abs(change.value) > widening * change.half_width() + 1e-9)
      clear.push_back({&effects, &regression.terms[term], change, importance});
  }
  return clear;
}

/// The playing time, the table's win rate, and those `shown` or else the few other measures that move most.
std::vector<const Effects*> worth_a_chart(const Regression& regression, std::vector<LargestEffect> clear,
                                          const std::vector<std::string>& shown) {
  std::vector<const Effects*> charted;
  for (const Effects& effects : regression.effects) {
    if (effects.measure.is(Figure::seconds) ||
        (effects.measure.is_table_win_rate() && !std::isnan(effects.of_term[0].value)) ||
        std::ranges::count(shown, effects.measure.name) > 0)
      charted.push_back(&effects);
  }
  std::ranges::stable_sort(clear, std::greater(), [](const LargestEffect& each) {
    const bool is_win_rate = each.effects->measure.topic == Measure::Topic::win_rate;
    return is_win_rate ? 4 * std::abs(each.change.value) + each.change.value / 100 : each.importance.size;
  });
  for (const LargestEffect& each : clear) {
    if (shown.empty() && charted.size() < 4 && !follows_length(each.effects->measure) &&
        std::ranges::count(charted, each.effects) == 0)
      charted.push_back(each.effects);
  }
  return charted;
}

/// Whether one effect only says again what a more important one does.
bool repeats(const LargestEffect& effect, const LargestEffect& told) {
  const Measure& measure = effect.effects->measure;
  if (effect.term != told.term) return false;
  if (measure.is_players_win_rate()) return told.effects->measure.is_players_win_rate();
  // A longer game has higher scores, and so wider margins.
  return told.effects->measure.is(Figure::seconds) &&
         (follows_length(measure) || measure.is(Figure::margin)) &&
         effect.change.value * told.change.value > 0;
}

void tell(LargestEffect effect, SweepResult& result) {
  const Factor& factor = *std::ranges::find(result.factors, effect.term->setting, &Factor::name);
  const bool is_main = effect.term->kind == Term::Kind::main;
  effect.curve =
      is_main ? means_of(*effect.effects, {SweepLevels(factor, factor.values.size())}, *result.regression)
              : smooth_curve(*effect.effects, factor, *result.regression);
  const std::vector<double>& means = effect.curve.means;
  effect.to = means.size() - 1;
  if (!is_main || !effect.curve.axes[0].factor->is_numeric) {
    const auto [lowest, highest] = std::ranges::minmax_element(means);
    effect.from = std::min(lowest, highest) - means.begin();
    effect.to = std::max(lowest, highest) - means.begin();
  }
  for (const Factor& each : result.factors) {
    const auto peak = peak_of(smooth_curve(*effect.effects, each, *result.regression));
    if (&each == &factor && effect.term->kind == Term::Kind::curvature) {
      effect.peak = peak;
    } else if (!result.other_peak) {
      result.other_peak = peak;
    }
  }
  result.largest.push_back(std::move(effect));
}

void add_means(const std::vector<const Effects*>& charted, SweepResult& result) {
  const Regression& regression = *result.regression;
  std::vector<const Factor*> ranked;
  for (const Factor& factor : result.factors) {
    ranked.push_back(&factor);
    for (const Effects* effects : charted)
      result.curves.push_back(means_of(*effects, {SweepLevels(factor, 40)}, regression));
  }
  if (ranked.size() < 2) return;
  for (const Effects* effects : charted) {
    std::map<std::string, double> shares;
    for (std::size_t at = 0; const Term& term : regression.terms)
      shares[term.setting] += effects->share_of_term[at++];
    std::ranges::stable_sort(ranked, std::greater(),
                             [&](const Factor* factor) { return shares[factor->name]; });
    result.heat_maps.push_back(
        means_of(*effects, {SweepLevels(*ranked[0], 12), SweepLevels(*ranked[1], 8)}, regression));
  }
}

}  // namespace

SweepStudy::SweepStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, load_grid(catalog, asked)) {
  check_one_game(experiment, "sweep");
  if (experiment.variants.size() + experiment.skipped.size() < 2)
    throw InputError("sweep needs settings to vary", vary_something);
  for (const Value& metric : asked.shown) add_once(shown_, shown_measure(experiment, metric));
  trials = {experiment.variants.begin(), experiment.variants.end()};
  budget_games();
}

SweepResult SweepStudy::run(Runner& runner) {
  play_planned(runner);
  // A variant that stalls is left out of the effects, like one that can't be played.
  SweepResult result{results_of(trials, runner), finishing(trials), &regression_};
  const std::vector<const Trial*>& used = result.trials;
  result.has_findings = used.size() >= std::min<std::size_t>(trials.size(), 2);
  if (!result.has_findings) return result;
  factors_ = factors_of(used);
  regression_ = regress(std::vector<const Workload*>(used.begin(), used.end()), factors_);
  result.factors = factors_;
  result.was_asked = !shown_.empty();
  std::vector<LargestEffect> clear = clear_effects(regression_, used, shown_);
  const std::vector<const Effects*> charted = worth_a_chart(regression_, clear, shown_);
  add_means(charted, result);
  for (const Effects* effects : charted) {
    if (std::ranges::count(shown_, effects->measure.name) >
        std::ranges::count(clear, effects, &LargestEffect::effects))
      result.unmoved.push_back(effects);
  }
  std::ranges::stable_sort(clear, std::greater(), &LargestEffect::importance);
  for (const LargestEffect& effect : clear) {
    const auto says_it = [&](const LargestEffect& told) { return repeats(effect, told); };
    const bool is_news = result.largest.empty() ||
                         (effect.importance.size >= 0.01 && std::ranges::none_of(result.largest, says_it));
    if (result.was_asked || (is_news && result.largest.size() < most_told)) tell(effect, result);
  }
  return result;
}

}  // namespace popsim
