#include "analysis/studies/common/study.h"

#include "sim/run/runner.h"

namespace popsim {

void Study::play_planned(Runner& runner) {
  if (!request.stops_when_decided) return play_until_precise(runner, trials);
  play_until_decided(runner, trials, [&] {
    // The ranges are costly, so they wait until all else is decided.
    return is_decided({}) && (!has_forecast() || is_decided(PosteriorForecast::of(
                                                     reported(trials), request.requirements, runner)));
  });
}

bool Study::has_forecast() const {
  const auto is_fitted = [](const Variant& variant) { return PosteriorSample::of(variant) != nullptr; };
  return (forecasts_ || !request.requirements.empty()) && std::ranges::any_of(experiment.variants, is_fitted);
}

Results Study::results_of(std::span<const Trial> played, Runner& runner) const {
  Results results{reported(played), experiment.skipped};
  if (has_forecast()) results.forecast = PosteriorForecast::of(results.trials, request.requirements, runner);
  Runner aside = runner.aside();
  results.stalls = find_stalls(results.trials, aside);
  results.rule_uses = find_rule_uses(results.trials, aside);
  if (!seats_its_own_players_ && results.stalls.empty())
    results.testing_strategy = strategy_for_untested(results.trials, results.rule_uses, aside);
  results.requirements = check_requirements(results.trials, results.forecast);
  // A search's question is about all its candidates, and not only the one that it chose.
  add_caveats(results, searches() ? reported(trials) : results.trials, !seats_its_own_players_, aside);
  results.imprecision = find_imprecision(results.trials);
  if (request.stops_when_decided) results.is_decided = is_decided(results.forecast);
  return results;
}

std::vector<RequirementCheck> Study::check_requirements(std::span<const Trial> played,
                                                        const PosteriorForecast& forecast) const {
  std::vector<RequirementCheck> checks;
  for (const Trial& trial : played.first(played.size() - added_variants_)) {
    for (const Goal& goal : request.requirements) checks.push_back(forecast.check(goal, trial));
  }
  return checks;
}

bool Study::is_decided(const PosteriorForecast& forecast) const {
  for (const Trial& trial : reported(trials)) {
    const Estimate stalls = estimate(trial.tally, common_metric(trial, Figure::unfinished), trial.confidence);
    if (stalls.low <= max_unfinished && stalls.high > max_unfinished) return false;
  }
  // A range that could not be played at all will never be settled.
  const auto is_open = [](const RequirementCheck& check) {
    return check.judgment == Judgment::undecided && !(check.is_of_range && std::isnan(check.found.value));
  };
  return std::ranges::none_of(check_requirements(reported(trials), forecast), is_open) &&
         has_settled_headlines();
}

double Study::games_left() const {
  double games = 0;
  for (const Trial& trial : trials)
    games += static_cast<double>(trial.run_settings().games - trial.tally.games());
  return games;
}

void Study::save(const VisitTally& visit) const {
  for (std::size_t at = 0; at < trials.size(); ++at) visit({at}, trials[at].tally);
}

void Study::restore(TallyPlace place, Tally tally) { trials[place.trial].tally = std::move(tally); }

std::map<std::string, std::string> Study::inputs() const {
  std::map<std::string, std::string> all;
  for (const Variant& variant : experiment.variants) all.insert(variant.inputs.begin(), variant.inputs.end());
  for (const Trial& trial : trials) all.insert(trial.variant.inputs.begin(), trial.variant.inputs.end());
  return all;
}

}  // namespace popsim
