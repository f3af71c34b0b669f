#include "analysis/studies/balance/handicaps.h"

#include <bit>

#include "analysis/studies/balance/plans.h"

namespace popsim {
namespace {

/// Finds how much of each kind of handicap evens a table. `rules` are changes that each plan has too.
class HandicapPlanner {
 public:
  HandicapPlanner(Runner& runner, const Variant& start, std::vector<Assignment> rules)
      : runner_(runner), plans_(start, std::move(rules)) {}

  void add_to(SearchSpace& space) && {
    const Plan none = plans_.none();
    std::vector<Plan> found = {none};
    std::vector<Plan> to_extend = {none};
    if (unfairness(none) < even_within(played(none)) / 3) to_extend.clear();
    unsigned sufficient = 0;
    for (std::size_t depth = 0;
         depth < plans_.kind_count() && std::popcount(sufficient) < (depth < 2 ? 2 : 1); ++depth) {
      std::map<double, Plan> uneven;
      unsigned now_sufficient = sufficient;
      for (const Plan& plan : extensions_of(to_extend, sufficient)) {
        if (std::ranges::count(found, plan) > 0) continue;
        found.push_back(plan);
        if (unfairness(plan) <= even_within(played(plan))) {
          now_sufficient |= plans_.kinds_in(plan);
        } else {
          uneven[unfairness(plan)] = plan;
        }
      }
      sufficient = now_sufficient;
      to_extend.clear();
      for (const auto& [size, plan] : uneven) {
        if (to_extend.size() < 3 && (plans_.kinds_in(plan) & sufficient) == 0)
          to_extend.push_back(short_of_even(plan));
      }
    }

    for (const Plan& plan : found) {
      space.trials.push_back(played(plan));
      space.candidates.push_back(
          {plans_.changes_in(plan), plans_.kinds_in(plan), burden_of(plan, space.trials.front())});
    }
  }

 private:
  /// In win rate: a point for each handicap or rule to remember, a little for each player who has one, and
  /// more for holding anyone back, or for a game of another length. To be more even than two points earns
  /// nothing.
  double burden_of(const Plan& plan, const Trial& baseline) {
    const bool holds_back = std::ranges::any_of(plan, [](int notches) { return notches < 0; });
    const double doublings = std::log2((minutes_of(played(plan)) + 1) / (minutes_of(baseline) + 1));
    return 0.01 * plans_.to_remember(plan) + 0.002 * static_cast<double>(played(plan).variant.varied.size()) +
           (holds_back ? 0.005 : 0) + std::max(0.03 * doublings, -0.015 * doublings) +
           std::max(0.0, 0.02 - unfairness(plan));
  }

  const Trial& played(const Plan& plan, std::uint64_t games = games_of_a_plan) {
    Trial& trial = *plans_.trial_of(plan);
    trial.target = std::max(trial.tally.games(), std::min(games, trial.run_settings().games));
    if (trial.tally.games() < trial.target) play_trials(runner_, {&trial, 1});
    return trial;
  }

  /// A stalled game looks fair, and is the worst of all.
  double unfairness(const Plan& plan) {
    const Trial& trial = played(plan);
    return estimate(trial.tally, unfairness_of(trial)).value + static_cast<double>(is_stalled(trial.tally));
  }

  /// How far a group wins more than a fair share.
  double lead_of(const Plan& plan, std::size_t group) {
    return wins_of(played(plan), groups_[group].front()) - fair_share(played(plan));
  }

  /// Each plan with one more kind, given in each way: to help the weak, to hold back the strong, or to leave
  /// the largest group as it is.
  std::vector<Plan> extensions_of(const std::vector<Plan>& plans, unsigned left_out) {
    std::vector<Plan> extended;
    for (const Plan& plan : plans) {
      std::array<std::size_t, 3> anchors{};
      for (std::size_t group = 1; group < groups_.size(); ++group) {
        if (lead_of(plan, group) > lead_of(plan, anchors[0])) anchors[0] = group;
        if (lead_of(plan, group) < lead_of(plan, anchors[1])) anchors[1] = group;
        if (groups_[group].size() > groups_[anchors[2]].size()) anchors[2] = group;
      }
      if (groups_[anchors[2]].size() == 1) anchors[2] = anchors[0];
      for (std::size_t kind = 0; kind < plans_.kind_count(); ++kind) {
        if (((plans_.kinds_in(plan) | left_out) >> kind & 1U) != 0) continue;
        for (const std::size_t anchor : std::set(anchors.begin(), anchors.end()))
          extended.push_back(polished(leveled(plan, kind, anchor), kind, anchor));
      }
    }
    return extended;
  }

  /// Walks every other group to the anchor's win rate, as far as a few games can tell.
  Plan leveled(const Plan& start, std::size_t kind, std::size_t anchor) {
    return plans_.walk(start, kind, [&](const Plan& plan, std::size_t group) {
      const Trial& trial = played(plan, games_of_a_plan / 8);
      const auto wins = [&](std::size_t of) {
        return wins_of(trial, groups_[of].front()) * static_cast<double>(trial.tally.games());
      };
      const double behind = wins(anchor) - wins(group);
      if (std::abs(behind) <= std::sqrt(wins(anchor) + wins(group))) return 0;
      return behind > 0 ? 1 : -1;
    });
  }

  /// Takes single steps toward a fair share, on more games, while they lessen the squares of all the misses.
  Plan polished(Plan plan, std::size_t kind, std::size_t anchor) {
    const auto misses = [&](const Plan& each) {
      double sum = static_cast<double>(is_stalled(played(each).tally)) * max_players;
      for (std::size_t group = 0; group < groups_.size(); ++group)
        sum += static_cast<double>(groups_[group].size()) * std::pow(lead_of(each, group), 2);
      return sum;
    };
    Plan last;
    for (int round = 0; round < 6 && std::exchange(last, plan) != plan; ++round) {
      for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (group == anchor || std::abs(lead_of(plan, group)) < 0.005) continue;
        Plan next = plan;
        next[plans_.entry(kind, group)] += lead_of(plan, group) < 0 ? 1 : -1;
        if (plans_.trial_of(next) != nullptr && misses(next) < misses(plan)) plan = next;
      }
    }
    return plan;
  }

  /// Takes a step back where a handicap overshoots, so that the next kind adds to it, and needn't undo it.
  Plan short_of_even(const Plan& plan) {
    Plan lesser = plan;
    for (std::size_t at = 0; at < plan.size(); ++at) {
      if (plan[at] * lead_of(plan, at % groups_.size()) > 0) lesser[at] -= plan[at] > 0 ? 1 : -1;
    }
    return plans_.trial_of(lesser) != nullptr ? lesser : plan;
  }

  Runner& runner_;
  Plans plans_;
  const std::vector<std::vector<int>>& groups_ = plans_.groups();
};

}  // namespace

void add_handicaps(SearchSpace& space, std::span<const Goal> goals, Runner& runner) {
  space.games = std::min(space.baseline.run_settings().games, 2 * games_of_a_plan);
  space.most_offers = most_handicap_offers;
  HandicapPlanner(runner, space.baseline, {}).add_to(space);
  if (goals.size() == 1) return;
  const bool has_other_targets = std::ranges::count(goals, true, &Goal::is_target) > 1;
  const auto is_met = [&](const Trial& trial) { return judge_all(goals, trial) == Judgment::met; };
  const ResolvedSettings resolved = space.baseline.resolved_settings();
  for (const Setting& setting : resolved.settings) {
    for (const Value& value : setting.about.role.shorter_games) {
      if (!has_other_targets && std::ranges::any_of(space.trials, is_met)) return;
      try {
        if (value != setting.value)
          HandicapPlanner(runner, space.baseline, {{setting.key, value}}).add_to(space);
      } catch (const InputError&) {
        continue;  // That rule doesn't fit the other settings.
      }
    }
  }
}

}  // namespace popsim
