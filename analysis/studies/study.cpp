#include "analysis/studies/study.h"

#include <fmt/core.h>

#include "analysis/experiment/record.h"
#include "analysis/studies/caveats.h"
#include "analysis/studies/precision.h"
#include "analysis/studies/wording.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

void add_skipped(Answer& answer, const std::vector<Skipped>& skipped) {
  if (skipped.empty()) return;
  Table table{"skipped", {"variant", "reason"}};
  for (const Skipped& each : skipped) table.rows.push_back({each.name, each.reason});
  answer.tables.push_back(table);
  table.columns = {"skipped", "why"};
  answer.show(std::move(table), 5, "skipped.csv");
  answer.conclusions.push_back(fmt::format("Skipped, since the settings don't fit together: {}.",
                                           counted(skipped.size(), "combination")));
}

}  // namespace

void Study::play(Runner& runner) {
  if (!request.stops_when_decided) return play_until_precise(runner, trials);
  play_until_decided(runner, trials, [&] {
    // The ranges are costly, so they wait until all else is decided.
    doubt_ = {};
    if (has_doubt() && is_decided()) doubt_ = Doubt::about(reported(trials), request.requirements, runner);
    return is_decided();
  });
}

bool Study::has_doubt() const {
  const auto is_fitted = [](const Variant& variant) { return Cloud::of(variant) != nullptr; };
  return (request.kind == StudyKind::run || request.kind == StudyKind::compare ||
          request.kind == StudyKind::balance || !request.requirements.empty()) &&
         std::ranges::any_of(experiment.variants, is_fitted);
}

void Study::play_checks(Runner& runner) {
  if (!info_of(request.kind).plays || request.kind == StudyKind::fit) return;
  const std::span<const Trial> played = reported(results());
  if (has_doubt()) doubt_ = Doubt::about(played, request.requirements, runner);
  // These few games are no part of the results, so they stay out of the progress and the count.
  const RunnerOptions& options = runner.options();
  Runner aside({options.threads, options.simd, options.stop, options.cluster});
  stalls_ = find_stalls(played, aside);
  rule_uses_ = find_rule_uses(played, aside);
  const bool seats_its_own_players =
      request.kind == StudyKind::tournament || request.kind == StudyKind::learn || request.adapts;
  if (!seats_its_own_players && stalls_.empty())
    testing_strategy_ = strategy_for_untested(played, rule_uses_, aside);
}

std::vector<RequirementCheck> Study::requirement_checks() const {
  std::vector<RequirementCheck> checks;
  for (const Trial& trial : reported(results())) {
    for (const Goal& goal : request.requirements) checks.push_back(doubt_.check(goal, trial));
  }
  return checks;
}

bool Study::is_decided() const {
  for (const Trial& trial : reported(trials)) {
    const Estimate stalls = estimate(trial.tally, common_metric(trial, Figure::unfinished), trial.confidence);
    if (stalls.low <= max_unfinished && stalls.high > max_unfinished) return false;
  }
  return std::ranges::count(requirement_checks(), Judgment::undecided, &RequirementCheck::judgment) == 0 &&
         (!has_settled_headlines || has_settled_headlines(trials));
}

Answer Study::answer() const {
  Answer answer = conclude(results());
  if (!info_of(request.kind).plays || request.kind == StudyKind::fit) return answer;
  if (!stalls_.empty() && !leaves_out_stalls) withhold_findings(answer);
  add_rule_uses(answer, rule_uses_);
  if (testing_strategy_) suggest_players(answer, *testing_strategy_);
  doubt_.add_to(answer);
  add_skipped(answer, experiment.skipped);
  add_requirements(answer, requirement_checks());
  add_stalls(answer, stalls_, reported(results()).size());
  warn_of_rough_rates(answer, results());
  if (request.stops_when_decided) {
    const bool is_open = !is_decided();
    answer.notes.push_back(
        fmt::format("{} after {}. The verdicts allow for every look at the results on the way.",
                    is_open ? "Something was still too close to call" : "All was decided",
                    counted(trials.front().tally.games(), "game")));
    if (is_open) answer.hints.insert(Hint::play_more_games);
  }
  answer.notes.emplace_back(
      "Intervals are 95%. They cover sampling error only, not wrong assumptions, which popsim settings marks "
      "A.");
  return answer;
}

double Study::games_left() const {
  double games = 0;
  for (const Trial& trial : trials)
    games += static_cast<double>(trial.run_settings().games - trial.tally.games());
  return games;
}

bool Study::can_resume() const { return info_of(request.kind).is_resumable; }

void Study::save(const VisitTally& visit) const {
  for (std::size_t at = 0; at < trials.size(); ++at) visit({at}, trials[at].tally);
}

void Study::restore(TallyPlace place, Tally tally) { trials[place.trial].tally = std::move(tally); }

Value Study::options() const {
  Value all = recorded_options(request);
  all.merge(derived_options);
  return all;
}

std::map<std::string, std::string> Study::inputs() const {
  std::map<std::string, std::string> all;
  for (const Variant& variant : experiment.variants) all.insert(variant.inputs.begin(), variant.inputs.end());
  for (const Trial& trial : trials) all.insert(trial.variant.inputs.begin(), trial.variant.inputs.end());
  return all;
}

std::string record_of(const Study& study, bool mixes_engines) {
  return record_text(study.experiment.variants,
                     {info_of(study.request.kind).name, study.options(), study.inputs(),
                      study.experiment.skipped, mixes_engines, study.request.experiment.axes});
}

}  // namespace popsim
