#include "analysis/studies/common/requirements.h"

#include "analysis/statistics/synthetic_likelihood.h"
#include "analysis/studies/common/posterior_forecast.h"

namespace popsim {

RequirementCheck check_requirement(const Goal& goal, const Trial& trial) {
  return {&trial, &goal, goal.estimate_in(trial), judge(goal, trial, trial.confidence)};
}

RequirementCheck check_requirement(const Goal& goal, const Trial& trial, std::span<const Trial> draws) {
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

}  // namespace popsim
