#include "analysis/studies/balance/balance_search.h"

#include "analysis/studies/common/precision.h"

namespace popsim {

BalanceSearch::BalanceSearch(Experiment start, SearchSpace searched, std::vector<Goal> aims)
    : ConcludingStudy(std::move(start), {}), space(std::move(searched)), goals(std::move(aims)) {
  for (const Candidate& candidate : space.candidates) {
    Trial& trial = trials.emplace_back(candidate.variant);
    trial.target = 0;
    for (const Goal& goal : goals) static_cast<void>(goal.measure_in(trial));
  }
}

double BalanceSearch::games_left() const {
  const std::uint64_t games = trials.front().run_settings().games;
  return elimination_budget(trials.size(), games) +
         static_cast<double>(max_attempts + space.axes.size()) * static_cast<double>(games);
}

void BalanceSearch::play(Runner& runner) {
  elimination = eliminate(trials, space.candidates, goals, [&] { play_stage(runner); });
  for (int attempt = 1; attempt <= std::min<std::ptrdiff_t>(max_attempts, std::ssize(trials)) && !is_met;
       ++attempt) {
    const std::size_t position = elimination.ranking[attempt - 1];
    const bool has_failed = judge_all(goals, trials[position]) == Judgment::failed;
    if (attempt > 1 && has_failed) break;
    const Variant& winner = trials[position].variant;
    Recommendation found = ablate(
        space.baseline, space.changes_in(winner), goals, attempt,
        [&](Trial& trial) { play_fresh(trial, attempt, [&](auto one) { play_trials(runner, one); }); });
    found.fresh.target = found.fresh.run_settings().games;
    play_fresh(found.fresh, attempt, [&](auto one) { play_until_precise(runner, one); });
    is_met =
        judge_all(goals, found.fresh) == Judgment::met && (!has_failed || found.variant.name != winner.name);
    if (!is_met) unconfirmed.push_back(position);
    if (is_met || attempt == 1) choice = {std::move(found)};
  }
  if (!choice.front().changes.empty()) play_baseline(runner);
  std::erase_if(milestones_, [&](const auto& entry) { return !passed_.contains(entry.first); });
}

void BalanceSearch::play_stage(Runner& runner) {
  for (std::size_t at = 0; at < trials.size(); ++at) catch_up({at}, trials[at]);
  play_trials(runner, trials);
  for (std::size_t at = 0; at < trials.size(); ++at) keep({at}, trials[at].tally);
}

const Trial* BalanceSearch::trial_of(const Variant& variant) const {
  const auto same =
      std::ranges::find(trials, variant.name, [](const Trial& trial) { return trial.variant.name; });
  return same == trials.end() ? nullptr : &*same;
}

/// A checkpoint has places only for candidates, so a resumed run plays any other variant again.
void BalanceSearch::play_fresh(Trial& trial, int attempt,
                               const std::function<void(std::span<Trial>)>& play_on) {
  const Trial* candidate = trial_of(trial.variant);
  if (candidate == nullptr) return play_on({&trial, 1});
  const TallyPlace place{static_cast<std::size_t>(candidate - trials.data()), attempt};
  Trial& playing = confirming_.emplace(place, trial).second;
  catch_up(place, playing);
  play_on({&playing, 1});
  keep(place, playing.tally);
  trial = playing;
}

void BalanceSearch::play_baseline(Runner& runner) {
  const auto same = std::ranges::find(space.candidates, 0.0, &Candidate::change);
  Trial trial =
      same == space.candidates.end() ? Trial(space.baseline) : trials[same - space.candidates.begin()];
  if (!can_measure(goals, trial)) return;
  if (same == space.candidates.end()) {
    trial.target = std::min<std::uint64_t>(trial.run_settings().games, 16'384);
    play_trials(runner, {&trial, 1});
  }
  if (!is_stalled(trial.tally)) before = std::move(trial);
}

/// Takes the furthest milestone that is not beyond the trial's target.
void BalanceSearch::catch_up(TallyPlace place, Trial& trial) const {
  const auto first = milestones_.upper_bound({place.trial, place.attempt, trial.tally.games()});
  const auto end = milestones_.upper_bound({place.trial, place.attempt, trial.target});
  if (first != end) trial.tally = std::prev(end)->second;
}

void BalanceSearch::keep(TallyPlace place, const Tally& tally) {
  const Milestone milestone{place.trial, place.attempt, tally.games()};
  milestones_.try_emplace(milestone, tally);
  passed_.insert(milestone);
}

void BalanceSearch::save(const VisitTally& visit) const {
  for (const auto& [milestone, tally] : milestones_)
    visit({std::get<0>(milestone), std::get<1>(milestone)}, tally);
  const auto visit_if_new = [&](TallyPlace place, const Tally& tally) {
    if (tally.games() > 0 && !milestones_.contains({place.trial, place.attempt, tally.games()}))
      visit(place, tally);
  };
  ConcludingStudy::save(visit_if_new);
  if (confirming_) visit_if_new(confirming_->first, confirming_->second.tally);
}

void BalanceSearch::restore(TallyPlace place, Tally tally) {
  const std::uint64_t games = tally.games();
  milestones_.try_emplace({place.trial, place.attempt, games}, std::move(tally));
}

}  // namespace popsim
