#include "analysis/studies/balance/elimination.h"

#include <numeric>
#include <utility>

namespace popsim {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Halving the field at each stage would double each stage's cost; keeping a third costs a third more.
std::size_t most_kept(std::size_t field) { return std::max<std::size_t>(40, field / 3); }

struct Contender {
  std::size_t position = 0;
  Judgment judgment{};
  Estimate limits;
  Estimate targets;
  double change = 0;

  [[nodiscard]] auto merit() const { return std::tuple(limits.value, targets.value, change); }
};

std::vector<Contender> assess(const std::vector<std::size_t>& field, std::span<const Trial> trials,
                              std::span<const Candidate> candidates, std::span<const Goal> goals,
                              double confidence) {
  std::vector<Contender> standings;
  standings.reserve(field.size());
  for (const std::size_t at : field) {
    standings.push_back({at, judge_all(goals, trials[at], confidence),
                         shortfall(trials[at], goals, false, confidence),
                         shortfall(trials[at], goals, true, confidence), candidates[at].change});
  }
  return standings;
}

/// Whether `other` is surely the better choice.
bool is_beaten(const Contender& own, const Contender& other) {
  if (other.limits.high < own.limits.low) return true;
  if (other.judgment != Judgment::met) return false;
  return other.targets.high < own.targets.low ||
         (other.targets.high <= own.targets.low && other.change < own.change);
}

std::vector<std::size_t> survivors(std::vector<Contender> standings, std::vector<std::size_t>& set_aside) {
  const std::size_t room = most_kept(standings.size());
  const std::vector<Contender> all = standings;
  std::erase_if(standings, [&](const Contender& own) {
    return std::ranges::any_of(all, [&](const Contender& other) { return is_beaten(own, other); });
  });
  if (standings.size() > room) {
    // Half the room goes to the nearest so far, and half to the smallest changes, which win among equals.
    std::ranges::stable_sort(standings, {}, &Contender::merit);
    std::ranges::stable_sort(std::span(standings).subspan(room / 2), {}, &Contender::change);
    for (const Contender& each : std::span(standings).subspan(room)) set_aside.push_back(each.position);
    standings.resize(room);
  }
  std::vector<std::size_t> field;
  std::ranges::transform(standings, std::back_inserter(field), &Contender::position);
  return field;
}

/// With no size to count against, any figure but a share counts by its ratio.
Estimate cost_of_extreme(const Goal& goal, const Measure& measure, const Estimate& found) {
  const auto cost = [&](double x, double if_unknown) {
    const double size = measure.is_share() ? x / 0.25 : std::asinh(x);
    return std::isnan(x) ? if_unknown : -goal.direction * size;
  };
  return {cost(found.value, infinity), cost(goal.direction > 0 ? found.high : found.low, -infinity),
          cost(goal.direction > 0 ? found.low : found.high, infinity)};
}

Estimate miss_of(const Goal& goal, const Measure& measure, const Estimate& found) {
  const double scale =
      measure.is_share() ? 0.25 : std::max(1.0, std::abs(std::isfinite(goal.high) ? goal.high : goal.low));
  const bool has_ends = !std::isnan(found.half_width());
  return {std::isnan(found.value) ? infinity : goal.miss(found.value) / scale,
          has_ends ? std::max({0.0, goal.low - found.high, found.low - goal.high}) / scale : 0,
          has_ends ? std::max(goal.miss(found.low), goal.miss(found.high)) / scale : infinity};
}

}  // namespace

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
    const Estimate miss =
        goal.direction != 0 ? cost_of_extreme(goal, measure, found) : miss_of(goal, measure, found);
    total = {total.value + miss.value, total.low + miss.low, total.high + miss.high};
  }
  return total;
}

Judgment judge_all(std::span<const Goal> goals, const Trial& trial, double confidence) {
  Judgment worst = Judgment::met;
  for (const Goal& goal : goals) worst = std::max(worst, judge(goal, trial, confidence));
  return worst;
}

std::vector<std::uint64_t> stages_up_to(std::uint64_t games) {
  std::vector<std::uint64_t> stages;
  for (std::uint64_t stage = 2048; stage < games; stage *= 4) stages.push_back(stage);
  stages.push_back(games);
  return stages;
}

double elimination_budget(std::size_t candidates, std::uint64_t games) {
  double budget = 0;
  for (std::uint64_t done = 0; const std::uint64_t stage : stages_up_to(games)) {
    budget += static_cast<double>(candidates) * static_cast<double>(stage - std::exchange(done, stage));
    candidates = std::min(candidates, most_kept(candidates));
  }
  return budget;
}

Elimination eliminate(std::span<Trial> trials, std::span<const Candidate> candidates,
                      std::span<const Goal> goals, const std::function<void()>& play) {
  const std::uint64_t games = trials.front().variant.run_settings().games;
  std::vector<std::size_t> everyone(trials.size());
  std::iota(everyone.begin(), everyone.end(), std::size_t{0});

  Elimination result;
  std::vector<std::size_t> field = everyone;
  for (const std::uint64_t stage : stages_up_to(games)) {
    for (const std::size_t at : field) trials[at].target = stage;
    play();
    if (stage == games) break;
    // Strict enough that the true best is seldom lost to the luck of any of its rivals.
    field = survivors(assess(field, trials, candidates, goals,
                             each_of(static_cast<double>(field.size() * goals.size()), 0.99)),
                      result.set_aside);
  }

  std::vector<Contender> standings = assess(everyone, trials, candidates, goals, usual_confidence);
  std::ranges::stable_sort(standings, {}, [&](const Contender& each) {
    const bool is_finalist = trials[each.position].tally.games() == games;
    return std::tuple(!is_finalist, is_finalist ? each.judgment : Judgment::failed, each.merit());
  });
  const Contender best = standings.front();
  const auto end_of_equals =
      std::ranges::stable_partition(standings, [&](const Contender& each) {
        return trials[each.position].tally.games() == games && each.judgment == best.judgment &&
               each.limits.value <= best.limits.value && each.targets.low <= best.targets.value;
      }).begin();
  std::ranges::stable_sort(standings.begin(), end_of_equals, {}, &Contender::change);
  std::ranges::transform(standings, std::back_inserter(result.ranking), &Contender::position);
  return result;
}

}  // namespace popsim
