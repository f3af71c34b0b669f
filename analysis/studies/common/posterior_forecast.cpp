#include "analysis/studies/common/posterior_forecast.h"

#include <algorithm>

#include "analysis/statistics/synthetic_likelihood.h"
#include "sim/chance/chance.h"

namespace popsim {
namespace {

/// It is met only if the whole range is within its limits, and fails once an end is surely outside them.
RequirementCheck check_range(const Goal& goal, const Trial& trial, std::span<const Trial> draws) {
  const Estimate range = central_interval(values_of(goal.measure_in(trial), draws));
  const Goal limit = goal.as_limit(trial);
  // Each draw has few games, so the range reaches a little further than it would without their luck.
  const double confidence = bonferroni(static_cast<double>(draws.size()), trial.confidence);
  const auto failures = std::ranges::count_if(
      draws, [&](const Trial& draw) { return judge(goal, draw, confidence) == Judgment::failed; });
  Judgment judgment =
      40 * failures >= std::ssize(draws) && failures > 0 ? Judgment::failed : Judgment::undecided;
  if (range.low >= limit.low && range.high <= limit.high) judgment = Judgment::met;
  return {&trial, &goal, range, std::max(judgment, judge(goal, trial, trial.confidence)), true};
}

using RatesByDraw = std::vector<std::vector<double>>;  ///< By player, then by draw.

/// `rates` are those of the ranges, in their order. A baseline with the same sample met the same luck.
void add_changes(std::vector<PosteriorForecast::Ranges>& all, const std::vector<RatesByDraw>& rates) {
  for (std::size_t at = 0; at < all.size(); ++at) {
    const Trial& trial = *all[at].trial;
    const auto baseline =
        std::ranges::find(all, trial.reference, [](const auto& ranges) { return ranges.trial->setup; });
    all[at].changes.resize(rates[at].size());
    if (baseline == all.end() ||
        PosteriorSample::of(baseline->trial->variant) != PosteriorSample::of(trial.variant) ||
        baseline->trial->run_settings().is_cooperative != trial.run_settings().is_cooperative)
      continue;
    for (std::size_t player = 0; player < rates[at].size(); ++player) {
      std::vector<double> changes = rates[at][player];
      std::ranges::transform(changes, rates[baseline - all.begin()][player], changes.begin(), std::minus());
      all[at].changes[player] = central_interval(changes);
    }
  }
}

}  // namespace

std::int64_t games_a_draw(std::uint64_t games, std::size_t draws) {
  return static_cast<std::int64_t>(std::max(games / draws, std::min<std::uint64_t>(games, 1000)));
}

std::vector<Trial> trials_in(const PosteriorSample& cloud, const Variant& variant, std::int64_t games) {
  std::vector<Trial> trials;
  trials.reserve(cloud.draws.size());
  for (const Value::List& draw : cloud.draws) {
    const std::uint64_t seed =
        derived_seed(variant.run_settings().seed, SeedUse::posterior_draw, trials.size());
    std::vector<Assignment> changes = cloud.changes_for(draw);
    changes.insert(changes.end(), {{keys::seed, static_cast<std::int64_t>(seed)}, {keys::games, games}});
    trials.push_back(auxiliary(variant.with(variant.name, changes)));
  }
  return trials;
}

std::vector<double> values_of(const Measure& measure, std::span<const Trial> trials) {
  std::vector<double> values;
  values.reserve(trials.size());
  for (const Trial& trial : trials) values.push_back(estimate(trial.tally, measure).value);
  return values;
}

PosteriorForecast PosteriorForecast::of(std::span<const Trial> trials, std::span<const Goal> requirements,
                                        Runner& runner) {
  PosteriorForecast forecast;
  std::vector<RatesByDraw> rates;
  for (const Trial& trial : trials) {
    const std::shared_ptr<const PosteriorSample> whole = PosteriorSample::of(trial.variant);
    if (whole == nullptr || is_stalled(trial.tally)) continue;
    const PosteriorSample cloud = whole->open_in(trial.variant);
    forecast.has_overridden_traits |= cloud.keys.size() < whole->keys.size();
    if (cloud.keys.empty()) continue;
    std::vector<Trial> draws;
    try {
      draws = trials_in(cloud, trial.variant, games_a_draw(trial.tally.games(), cloud.draws.size()));
    } catch (const InputError& error) {
      forecast.refusals.emplace_back(&trial, error.what());
    }
    play_trials(runner, draws);
    for (const Goal& goal : requirements) forecast.checks[{&goal, &trial}] = check_range(goal, trial, draws);
    if (draws.empty()) continue;
    Ranges& ranges = forecast.ranges.emplace_back(Ranges{&trial, whole->fits});
    RatesByDraw& by_draw = rates.emplace_back();
    for (const Player player : First<Player>(trial.run_settings().player_count())) {
      by_draw.push_back(values_of(win_rate_of(player, trial.tally.figures()), draws));
      ranges.win_rates.push_back(central_interval(by_draw.back()));
    }
  }
  add_changes(forecast.ranges, rates);
  return forecast;
}

RequirementCheck PosteriorForecast::check(const Goal& requirement, const Trial& trial) const {
  const auto found = checks.find({&requirement, &trial});
  if (found != checks.end()) return found->second;
  return {&trial, &requirement, requirement.estimate_in(trial), judge(requirement, trial, trial.confidence)};
}

}  // namespace popsim
