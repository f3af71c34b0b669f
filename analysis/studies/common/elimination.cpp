// Drops a search's candidates in stages.

#include <numeric>
#include <utility>

#include "analysis/studies/common/search.h"

namespace popsim {
namespace {

/// The miss of a share that counts as much as any other figure's miss by its own size.
constexpr double share_scale = 0.25;

/// The rise in ties that alters a game as much as one more rule does.
constexpr double ties_of_a_change = 0.5;

/// An even table comes before any other limit.
constexpr double weight_of_evenness = 1000;

/// Halving the field at each stage would double each stage's cost; keeping a third costs a third more.
std::size_t most_kept(std::size_t field, std::size_t least_room) { return std::max(least_room, field / 3); }

struct Contender : Assessment {
  std::size_t position = 0;

  [[nodiscard]] auto merit() const { return std::tuple(limits.value, targets.value, change); }
};

double alteration_by(std::size_t candidate, const SearchSpace& space) {
  const Trial& trial = space.trials[candidate];
  const double more_ties = estimate(trial.tally, common_metric(trial, Figure::tie)).value - space.ties;
  return size_of(space.candidates[candidate].changes) +
         size_of_change_in_length(minutes_of(trial), space.minutes) +
         (more_ties > 0 ? more_ties / ties_of_a_change : 0);
}

Assessment assessment_of(std::size_t candidate, const SearchSpace& space, std::span<const Goal> goals,
                         double confidence) {
  const Trial& trial = space.trials[candidate];
  Assessment assessment{.judgment = judge_all(goals, trial, confidence),
                        .limits = shortfall(trial, goals, false, confidence),
                        .targets = shortfall(trial, goals, true, confidence),
                        .change = alteration_by(candidate, space),
                        .is_played_out = trial.tally.games() == space.games,
                        .stalls = is_stalled(trial.tally)};
  for (const Goal& goal : goals)
    assessment.misses.push_back(shortfall(trial, {&goal, 1}, goal.is_target).value);
  return assessment;
}

std::vector<Contender> assess(const std::vector<std::size_t>& field, const Elimination& elimination,
                              double confidence) {
  std::vector<Contender> standings;
  standings.reserve(field.size());
  for (const std::size_t at : field) standings.push_back({elimination.assess(at, confidence), at});
  return standings;
}

/// Whether `other` is surely the better choice.
bool is_beaten(const Contender& own, const Contender& other) {
  if (is_surely_below(other.limits, own.limits)) return true;
  if (other.judgment != Judgment::met) return false;
  return is_surely_below(other.targets, own.targets) ||
         (other.targets.high <= own.targets.low && other.change < own.change);
}

std::vector<std::size_t> survivors(std::vector<Contender> standings, std::span<Candidate> candidates,
                                   std::size_t room) {
  const std::vector<Contender> all = standings;
  std::erase_if(standings, [&](const Contender& own) {
    return std::ranges::any_of(all, [&](const Contender& other) { return is_beaten(own, other); });
  });
  if (standings.size() > room) {
    // Half the room goes to the nearest so far, and half to the smallest changes, which win among equals.
    std::ranges::stable_sort(standings, {}, &Contender::merit);
    std::ranges::stable_sort(std::span(standings).subspan(room / 2), {}, &Contender::change);
    for (const Contender& each : std::span(standings).subspan(room))
      candidates[each.position].status = Candidate::Status::set_aside;
    standings.resize(room);
  }
  std::vector<std::size_t> field;
  std::ranges::transform(standings, std::back_inserter(field), &Contender::position);
  return field;
}

/// With no size to count against, any figure but a share counts by its ratio.
Estimate cost_of_extreme(const Goal& goal, const Measure& measure, const Estimate& found) {
  const auto cost = [&](double x, double if_unknown) {
    const double size = measure.is_share() ? x / share_scale : std::asinh(x);
    return std::isnan(x) ? if_unknown : -goal.direction * size;
  };
  return {cost(found.value, infinity), cost(goal.direction > 0 ? found.high : found.low, -infinity),
          cost(goal.direction > 0 ? found.low : found.high, infinity)};
}

}  // namespace

double size_of_change_in_length(double minutes, double usual_minutes) {
  const double doublings = std::abs(std::log2(minutes / usual_minutes));
  return std::isfinite(doublings) ? std::max(0.0, doublings - std::log2(1.1)) : 0;
}

double scale_of(const Goal& goal, const Measure& measure) {
  return measure.is_share() ? share_scale
                            : std::max(1.0, std::abs(std::isfinite(goal.high) ? goal.high : goal.low));
}

Estimate miss_of(const Goal& goal, const Estimate& found, double scale) {
  const bool has_ends = !std::isnan(found.half_width());
  return {std::isnan(found.value) ? infinity : goal.miss(found.value) / scale,
          has_ends ? std::max({0.0, goal.low - found.high, found.low - goal.high}) / scale : 0,
          has_ends ? std::max(goal.miss(found.low), goal.miss(found.high)) / scale : infinity};
}

Estimate shortfall(const Trial& trial, std::span<const Goal> goals, bool of_targets, double confidence) {
  Estimate total{0, 0, 0};
  if (!of_targets && is_stalled(trial.tally)) {
    const bool is_sure =
        estimate(trial.tally, common_metric(trial, Figure::unfinished), confidence).low > max_unfinished;
    return {infinity, is_sure ? infinity : 0, infinity};
  }
  for (const Goal& given : goals) {
    const Goal goal = of_targets ? given : given.as_limit(trial);
    if (goal.is_target != of_targets) continue;
    const Measure measure = given.measure_in(trial);
    const Estimate found = estimate(trial.tally, measure, confidence);
    const Estimate miss = goal.direction != 0 ? cost_of_extreme(goal, measure, found)
                                              : miss_of(goal, found, scale_of(goal, measure));
    const double weight = given.is_fair && !of_targets ? weight_of_evenness : 1;
    total = {total.value + weight * miss.value, total.low + weight * miss.low,
             total.high + weight * miss.high};
  }
  return total;
}

Judgment judge_all(std::span<const Goal> goals, const Trial& trial, double confidence) {
  Judgment worst = Judgment::met;
  for (const Goal& goal : goals) worst = std::max(worst, judge(goal, trial, confidence));
  return worst;
}

std::vector<std::uint64_t> stages_up_to(std::uint64_t games, const Pace& pace) {
  std::vector<std::uint64_t> stages;
  for (std::uint64_t stage = pace.first_stage; stage < games; stage *= 4) stages.push_back(stage);
  stages.push_back(games);
  return stages;
}

double elimination_budget(std::size_t candidates, std::uint64_t games, const Pace& pace) {
  double budget = 0;
  for (std::uint64_t done = 0; const std::uint64_t stage : stages_up_to(games, pace)) {
    budget += static_cast<double>(candidates) * static_cast<double>(stage - std::exchange(done, stage));
    candidates = std::min(candidates, most_kept(candidates, pace.least_room));
  }
  return budget;
}

Elimination elimination_of(SearchSpace& space, std::span<const Goal> goals, std::function<void()> play) {
  Elimination elimination{stages_up_to(space.games, space.pace), goals.size(), space.pace.least_room};
  elimination.play = [&space, play = std::move(play)](std::span<const std::size_t> field,
                                                      std::uint64_t games) {
    for (const std::size_t at : field)
      space.trials[at].target = std::max(games, space.trials[at].tally.games());
    play();
  };
  elimination.assess = [&space, goals](std::size_t at, double confidence) {
    return assessment_of(at, space, goals, confidence);
  };
  return elimination;
}

std::vector<std::size_t> eliminate(std::span<Candidate> candidates, const Elimination& elimination) {
  using Status = Candidate::Status;
  std::vector<std::size_t> ranking(candidates.size());
  std::iota(ranking.begin(), ranking.end(), std::size_t{0});
  for (Candidate& candidate : candidates) candidate.status = Status::dropped;

  std::vector<std::size_t> field = ranking;
  for (const std::uint64_t stage : elimination.stages) {
    elimination.play(field, stage);
    if (stage == elimination.stages.back()) break;
    // Strict enough that the true best is seldom lost to the luck of any of its rivals.
    const double confidence = bonferroni(static_cast<double>(field.size() * elimination.goals), 0.99);
    field = survivors(assess(field, elimination, confidence), candidates,
                      most_kept(field.size(), elimination.least_room));
  }

  const auto is_finalist = [](const Contender& each) { return each.is_played_out; };
  std::vector<Contender> standings = assess(ranking, elimination, usual_confidence);
  for (const Contender& each : standings) {
    constexpr std::array by_judgment = {Status::runner_up, Status::undecided, Status::failed};
    Status& status = candidates[each.position].status;
    if (is_finalist(each)) status = by_judgment.at(static_cast<std::size_t>(each.judgment));
    if (each.stalls) status = Status::stalls;
  }
  std::ranges::stable_sort(standings, {}, [&](const Contender& each) {
    return std::tuple(!is_finalist(each), is_finalist(each) ? each.judgment : Judgment::failed, each.merit());
  });
  const Contender best = standings.front();
  const auto end_of_equals = std::ranges::stable_partition(standings, [&](const Contender& each) {
                               return is_finalist(each) && each.judgment == best.judgment &&
                                      each.limits.value <= best.limits.value &&
                                      each.targets.low <= best.targets.value;
                             }).begin();
  std::ranges::stable_sort(standings.begin(), end_of_equals, {}, &Contender::change);
  std::ranges::transform(standings, ranking.begin(), &Contender::position);
  return ranking;
}

}  // namespace popsim
