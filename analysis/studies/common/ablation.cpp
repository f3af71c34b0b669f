// Strips a search's winner of every change that is not shown to help.

#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/search.h"
#include "sim/chance/chance.h"

namespace popsim {
namespace {

bool is_made(const Change& change) { return name_of(change.made) != name_of(change.left_out); }

/// The lower, the better.
auto merit_of(const Trial& trial, std::span<const Goal> goals) {
  return std::tuple(judge_all(goals, trial), shortfall(trial, goals, false).value,
                    shortfall(trial, goals, true).value);
}

/// A fair share for the player who is furthest from one.
Goal fair_share_for_furthest(const Trial& trial) {
  const double share = fair_share(trial);
  std::map<double, std::string> by_miss;
  for (const Player player : First<Player>(trial.run_settings().player_count())) {
    const Measure wins = win_rate_of(player, trial.tally.figures());
    by_miss.emplace(-std::abs(estimate(trial.tally, wins).value - share), wins.name);
  }
  return {.text = "fair", .metric = by_miss.begin()->second, .low = share, .high = share, .is_target = true};
}

/// Whether a goal is surely missed by more without a change. At the last look, a limit that is not shown to
/// hold counts as missed.
bool is_worse_without(const Goal& goal, const Trial& with, const Trial& without, double confidence,
                      bool is_last) {
  const Estimate own = goal.estimate_in(with, confidence);
  Estimate other = goal.estimate_in(without, confidence);
  if (std::isnan(other.value)) return is_last && !std::isnan(own.value);
  const Estimate rise = paired_difference(without.tally, goal.measure_in(without), with.tally,
                                          goal.measure_in(with), confidence);
  if (goal.direction != 0) return goal.direction > 0 ? rise.high < 0 : rise.low > 0;
  if (is_last && !goal.is_target) {
    other = goal.estimate_in(without);
    std::swap(other.low, other.high);
  }
  // A change that overshoots must miss by less than there is to gain.
  return (rise.low > 0 && other.low - goal.high > std::max(0.0, goal.low - own.low)) ||
         (rise.high < 0 && goal.low - other.high > std::max(0.0, own.high - goal.high));
}

bool is_shown_to_help(std::span<const Goal> goals, const Trial& with, const Trial& without, double confidence,
                      bool is_last) {
  if (is_stalled(with.tally) || is_stalled(without.tally)) return true;
  const int sides = without.run_settings().team_count();
  const bool has_same_sides = std::ranges::equal(with.run_settings().players, without.run_settings().players,
                                                 {}, &Entrant::side, &Entrant::side);
  // Noise in one goal must not outweigh a sure gain in another.
  const auto is_harmed = [&, &plainer = without, &changed = with](const Goal& goal) {
    return goal.is_fair || judge(goal, with) > judge(goal, without) ||
           is_worse_without(goal, plainer, changed, confidence, false);
  };
  return (merit_of(with, goals) < merit_of(without, goals) || std::ranges::none_of(goals, is_harmed)) &&
         std::ranges::any_of(goals, [&](const Goal& goal) {
           return goal.is_fair && has_same_sides
                      ? is_worse_without(fair_share_for_furthest(without), with, without,
                                         bonferroni(sides, confidence), is_last)
                      : is_worse_without(goal, with, without, confidence, is_last);
         });
}

/// The table without each change, by its position. A change has none if the others or the goals depend on it.
std::map<std::size_t, Trial> trials_without_each(const Variant& baseline, const std::vector<Change>& changes,
                                                 std::span<const Goal> goals) {
  std::map<std::size_t, Trial> trials;
  for (std::size_t at = 0; at < changes.size(); ++at) {
    if (!is_made(changes[at])) continue;
    std::vector<Change> fewer = changes;
    fewer[at].made = fewer[at].left_out;
    try {
      if (const Trial trial(with_changes(baseline, fewer)); can_measure(goals, trial))
        trials.emplace(at, trial);
    } catch (const InputError&) {
      continue;
    }
  }
  return trials;
}

}  // namespace

Variant with_changes(const Variant& baseline, const std::vector<Change>& changes) {
  std::vector<Assignment> all;
  for (const Change& change : changes) all.insert(all.end(), change.made.begin(), change.made.end());
  return baseline.varying(all);
}

bool can_measure(std::span<const Goal> goals, const Trial& trial) {
  try {
    for (const Goal& goal : goals) static_cast<void>(goal.measure_in(trial));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Variant on_fresh_seed(const Variant& variant, int number) {
  const std::uint64_t seed = derived_seed(variant.run_settings().seed, SeedUse::confirmation, number);
  return variant.with(variant.name, {{keys::seed, static_cast<std::int64_t>(seed)}});
}

Recommendation ablate(const Variant& baseline, std::vector<Change> changes, std::span<const Goal> goals,
                      int attempt, const std::function<void(Trial&)>& play) {
  const RunSettings& run = baseline.run_settings();
  const Variant fresh_baseline = on_fresh_seed(baseline, attempt);
  // With a precision, the games are only a cap, which a change that does nothing would always reach.
  const std::vector<std::uint64_t> looks =
      stages_up_to(run.precision > 0 ? std::min<std::uint64_t>(run.games, 1'000'000) : run.games);
  const double confidence = bonferroni(
      static_cast<double>(std::ranges::count_if(changes, is_made) * std::ssize(goals) * std::ssize(looks)));
  for (;;) {
    Trial with(with_changes(fresh_baseline, changes));
    std::map<std::size_t, Trial> in_doubt = trials_without_each(fresh_baseline, changes, goals);
    for (const std::uint64_t games : looks) {
      if (in_doubt.empty()) break;
      with.target = games;
      play(with);
      for (auto& [at, without] : in_doubt) {
        without.target = games;
        play(without);
      }
      std::erase_if(in_doubt, [&](const auto& entry) {
        return is_shown_to_help(goals, with, entry.second, confidence, games == looks.back());
      });
    }
    if (in_doubt.empty()) {
      Variant variant = with_changes(baseline, changes);
      std::erase_if(changes, std::not_fn(is_made));
      return {std::move(variant), std::move(changes), std::move(with)};
    }
    // Only one goes, since of two that do the same, the other is then needed.
    Change& idlest = changes[std::ranges::min_element(in_doubt, {}, [&](const auto& entry) {
                               return merit_of(entry.second, goals);
                             })->first];
    idlest.made = idlest.left_out;
  }
}

}  // namespace popsim
