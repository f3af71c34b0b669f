#include "analysis/studies/common/search.h"

#include <utility>

#include "analysis/studies/common/trial.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Gives the best candidate of each kind one chance, until one is confirmed or too many have failed.
void confirm_best(SearchResult& found, SearchSpace& space, std::span<const Goal> goals,
                  const std::function<Recommendation(const Candidate&, int attempt)>& play_fresh) {
  std::set<std::size_t> kinds;
  int attempt = 1;
  for (const std::size_t at : found.ranking) {
    Candidate& candidate = space.candidates[at];
    const bool has_failed = judge_all(goals, space.trials[at]) == Judgment::failed;
    // The candidates are in order, so once the best has had its chance, one that fails ends the search.
    if (attempt > max_attempts || (attempt > 1 && has_failed)) return;
    if (!kinds.insert(candidate.kind).second) continue;

    Recommendation offer = play_fresh(candidate, attempt++);
    found.is_met = judge_all(goals, offer.fresh) == Judgment::met &&
                   (!has_failed || offer.variant.name != space.trials[at].variant.name);
    if (found.is_met || !found.offer) found.offer = std::make_unique<Recommendation>(std::move(offer));
    if (found.is_met) return;
    if (candidate.status == Candidate::Status::runner_up) candidate.status = Candidate::Status::not_confirmed;
  }
}

}  // namespace

SearchResult SearchStudy::search(Runner& runner, SearchSpace& space, std::span<const Goal> goals) {
  for (std::size_t at = 0; at < trials.size(); ++at) places_.try_emplace(trials[at].variant.name, at);
  Runner aside = runner.aside();
  const std::optional<Trial> probe =
      try_probe(aside, stages_up_to(space.games, space.pace).front(), [&] { return Trial(space.baseline); });
  if (probe && !is_stalled(probe->tally)) space.minutes = minutes_of(*probe);
  SearchResult found{eliminate(
      space.candidates, elimination_of(space, goals, [&] { resume(runner, space.trials, 0, play_trials); }))};
  for (const Trial& trial : space.trials) {
    if (const auto place = places_.find(trial.variant.name); place != places_.end())
      trials[place->second].tally = trial.tally;
  }
  confirm_best(found, space, goals, [&](const Candidate& candidate, int attempt) {
    Recommendation offer = ablate(space.baseline, candidate.changes, goals, attempt,
                                  [&](Trial& trial) { resume(runner, {&trial, 1}, attempt, play_trials); });
    play_out(runner, offer.fresh, attempt);
    return offer;
  });
  return found;
}

void SearchStudy::play_out(Runner& runner, Trial& trial, int attempt) {
  trial.target = trial.run_settings().games;
  resume(runner, {&trial, 1}, attempt, play_until_precise);
}

void SearchStudy::resume(Runner& runner, std::span<Trial> some, int attempt,
                         void (*play)(Runner&, std::span<Trial>)) {
  for (Trial& trial : some) {
    const auto place = places_.find(trial.variant.name);
    if (place == places_.end()) continue;
    const auto first = milestones_.upper_bound({place->second, attempt, trial.tally.games()});
    const auto end = milestones_.upper_bound({place->second, attempt, trial.target});
    if (first != end) trial.tally = std::prev(end)->second;
    playing_.emplace_back(TallyPlace{place->second, attempt}, &trial.tally);
  }
  try {
    play(runner, some);
  } catch (...) {
    keep_tallies();  // An interrupted run is saved after these trials are gone.
    throw;
  }
  keep_tallies();
}

void SearchStudy::keep_tallies() {
  for (const auto& [place, tally] : std::exchange(playing_, {})) {
    const Milestone milestone{place.trial, place.attempt, tally->games()};
    if (tally->games() > 0) milestones_.try_emplace(milestone, *tally);
    passed_.insert(milestone);
  }
}

void SearchStudy::forget_unused_tallies() {
  std::erase_if(milestones_, [&](const auto& entry) { return !passed_.contains(entry.first); });
}

void SearchStudy::save(const VisitTally& visit) const {
  for (const auto& [milestone, tally] : milestones_)
    visit({std::get<0>(milestone), std::get<1>(milestone)}, tally);
  for (const auto& [place, tally] : playing_) {
    if (tally->games() > 0 && !milestones_.contains({place.trial, place.attempt, tally->games()}))
      visit(place, *tally);
  }
}

void SearchStudy::restore(TallyPlace place, Tally tally) {
  const std::uint64_t games = tally.games();
  milestones_.try_emplace({place.trial, place.attempt, games}, std::move(tally));
}

}  // namespace popsim
