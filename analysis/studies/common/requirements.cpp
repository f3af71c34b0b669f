#include "analysis/studies/common/requirements.h"

#include <fmt/core.h>

#include "analysis/statistics/synthetic_likelihood.h"
#include "analysis/studies/common/doubt.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

Row unmet_row(const RequirementCheck& check) {
  const Trial& trial = *check.trial;
  const Measure measure = check.goal->measure_in(trial);
  Row row = {trial.variant.label(), check.goal->words(trial)};
  if (is_stalled(trial.tally)) {
    row.insert(row.end(), {"", "failed: the game stalls"});
    return row;
  }
  row.emplace_back(check.is_of_range
                       ? worded(check.found.low, measure) + " to " + worded(check.found.high, measure)
                       : worded(check.found, measure));
  const char* failed = check.is_of_range ? "failed at tables that fit the sheet" : "failed";
  row.emplace_back(check.judgment == Judgment::failed ? failed : "too close to call");
  return row;
}

}  // namespace

RequirementCheck check_requirement(const Goal& goal, const Trial& trial) {
  return {&trial, &goal, estimate(trial.tally, goal.measure_in(trial)), judge(goal, trial, trial.confidence)};
}

RequirementCheck check_requirement(const Goal& goal, const Trial& trial, std::span<const Trial> tables) {
  const Estimate range = central_interval(values_of(goal.measure_in(trial), tables));
  const Goal limit = goal.as_limit(trial);
  // Each table has few games, so the range reaches a little further than it would without their luck.
  const double confidence = each_of(static_cast<double>(tables.size()), trial.confidence);
  const auto failures = std::ranges::count_if(
      tables, [&](const Trial& table) { return judge(goal, table, confidence) == Judgment::failed; });
  Judgment judgment =
      40 * failures >= std::ssize(tables) && failures > 0 ? Judgment::failed : Judgment::undecided;
  if (range.low >= limit.low && range.high <= limit.high) judgment = Judgment::met;
  return {&trial, &goal, range, std::max(judgment, judge(goal, trial, trial.confidence)), true};
}

void add_requirements(Answer& answer, std::span<const RequirementCheck> checks) {
  if (checks.empty()) return;
  Table table{"requirements", {"variant", "requirement", "value", "low", "high", "result"}};
  Table unmet{"requirements", {"variant", "requirement", "found", "result"}};
  for (const RequirementCheck& check : checks) {
    table.rows.push_back({check.trial->variant.name, check.goal->text, check.found.value, check.found.low,
                          check.found.high, name_of(check.judgment)});
    if (check.judgment != Judgment::met) unmet.rows.push_back(unmet_row(check));
  }
  if (unmet.rows.empty()) {
    answer.conclusions.emplace_back("Every requirement is met.");
  } else {
    answer.goals_are_met = false;
    answer.conclusions.insert(answer.conclusions.begin(),
                              fmt::format("Not every requirement is met: {} of {} fell short.",
                                          unmet.rows.size(), counted(table.rows.size(), "check")));
    if (std::ranges::count(checks, Judgment::undecided, &RequirementCheck::judgment) > 0) {
      answer.notes.emplace_back(
          "A requirement is too close to call, and so not met, while its interval straddles its limit.");
      answer.hints.push_back(play_more_games);
    }
    answer.show(std::move(unmet), 12, "requirements.csv");
  }
  answer.tables.push_back(std::move(table));
}

}  // namespace popsim
