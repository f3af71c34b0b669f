#include "analysis/studies/balance/handicaps.h"

#include <bit>

#include "analysis/studies/common/search.h"

namespace popsim {
namespace {

/// Finds how much of each kind of handicap evens a table. `rules` are changes that each plan has too.
class HandicapPlanner {
 public:
  HandicapPlanner(Runner& runner, const Variant& start, const std::vector<Assignment>& rules)
      : runner_(runner),
        start_(start),
        rules_(rules),
        resolved_(start.varying(rules).resolved_settings()),
        groups_(groups_of(start.run_settings(), resolved_)) {
    for (const Setting& setting : resolved_.settings) {
      if (!setting.about.role.handicap) continue;
      if (setting.player() == 0) kinds_.emplace_back();
      // Each player declares the kinds in the same order.
      for (Kind& kind : kinds_) {
        if (kind.empty() || kind.front()->key.back() == setting.key.back()) kind.push_back(&setting);
      }
    }
  }

  void add_to(SearchSpace& space) && {
    const Plan none(kinds_.size() * groups_.size());
    std::vector<Plan> found = {none};
    std::vector<Plan> to_extend = {none};
    if (unfairness(none) < even_within(played(none)) / 3) to_extend.clear();
    unsigned sufficient = 0;
    for (int depth = 0; depth < std::ssize(kinds_) && std::popcount(sufficient) < (depth < 2 ? 2 : 1);
         ++depth) {
      std::map<double, Plan> uneven;
      unsigned now_sufficient = sufficient;
      for (const Plan& plan : extensions_of(to_extend, sufficient)) {
        if (std::ranges::count(found, plan) > 0) continue;
        found.push_back(plan);
        if (unfairness(plan) <= even_within(played(plan))) {
          now_sufficient |= kinds_in(plan);
        } else {
          uneven[unfairness(plan)] = plan;
        }
      }
      sufficient = now_sufficient;
      to_extend.clear();
      for (const auto& [size, plan] : uneven) {
        if (to_extend.size() < 3 && (kinds_in(plan) & sufficient) == 0)
          to_extend.push_back(short_of_even(plan));
      }
    }

    for (const Plan& plan : found) {
      space.trials.push_back(played(plan));
      space.candidates.push_back({changes_in(plan), kinds_in(plan), burden_of(plan, space.trials.front())});
    }
  }

 private:
  /// One handicap's setting, for each player.
  using Kind = std::vector<const Setting*>;
  /// For each kind and then each group, by how many steps its game is made easier than at the start.
  using Plan = std::vector<int>;

  [[nodiscard]] unsigned kinds_in(const Plan& plan) const {
    unsigned kinds = 0;
    for (std::size_t at = 0; at < plan.size(); ++at)
      kinds |= static_cast<unsigned>(plan[at] != 0) << (at / groups_.size());
    return kinds;
  }

  /// The setting of a plan's entry, for one of its group, and the value that it gets.
  [[nodiscard]] std::pair<const Setting*, std::int64_t> setting_at(const Plan& plan, std::size_t at,
                                                                   int player) const {
    const Setting* setting = kinds_[at / groups_.size()][player];
    const HandicapRange& range = handicap_of(*setting);
    const double from = setting->value == setting->fallback ? range.level : setting->value.number();
    return {setting, std::llround(from) + std::int64_t{plan[at]} * easier_step(range)};
  }

  /// In win rate: a point for each handicap or rule to remember, a little for each player who has one, and
  /// more for holding anyone back, or for a game of another length. To be more even than two points earns
  /// nothing.
  double burden_of(const Plan& plan, const Trial& baseline) {
    auto to_remember = static_cast<double>(rules_.size());
    for (std::size_t at = 0; at < plan.size(); ++at) {
      const auto [setting, value] = setting_at(plan, at, groups_[at % groups_.size()].front());
      to_remember += static_cast<double>(value != handicap_of(*setting).level);
    }
    const bool holds_back = std::ranges::any_of(plan, [](int notches) { return notches < 0; });
    const double doublings = std::log2((minutes_of(played(plan)) + 1) / (minutes_of(baseline) + 1));
    return 0.01 * to_remember + 0.002 * static_cast<double>(played(plan).variant.varied.size()) +
           (holds_back ? 0.005 : 0) + std::max(0.03 * doublings, -0.015 * doublings) +
           std::max(0.0, 0.02 - unfairness(plan));
  }

  [[nodiscard]] std::vector<Change> changes_in(const Plan& plan) const {
    std::vector<Change> changes;
    changes.reserve(rules_.size() + plan.size());
    for (const Assignment& rule : rules_) changes.push_back({{rule}});
    for (std::size_t at = 0; at < plan.size(); ++at) {
      if (plan[at] == 0) continue;
      Change& change = changes.emplace_back();
      for (const int player : groups_[at % groups_.size()]) {
        const auto [setting, value] = setting_at(plan, at, player);
        const std::string& name = start_.run_settings().players[player].name;
        change.made.push_back(
            {name == default_player_name(player) ? setting->key : keys::for_player(setting->key, name),
             value});
      }
    }
    return changes;
  }

  /// Null if a handicap is out of its range, or doesn't fit the other settings.
  Trial* trial_of(const Plan& plan) {
    const auto [entry, is_new] = trials_.try_emplace(plan);
    if (!is_new) return entry->second ? &*entry->second : nullptr;
    for (std::size_t at = 0; at < plan.size(); ++at) {
      for (const int player : plan[at] == 0 ? std::vector<int>{} : groups_[at % groups_.size()]) {
        const auto [setting, value] = setting_at(plan, at, player);
        const HandicapRange& range = handicap_of(*setting);
        if (value < std::min(range.hardest, range.easiest) || value > std::max(range.hardest, range.easiest))
          return nullptr;
      }
    }
    try {
      return &entry->second.emplace(with_changes(start_, changes_in(plan)));
    } catch (const InputError&) {
      return nullptr;
    }
  }

  const Trial& played(const Plan& plan, std::uint64_t games = games_of_a_plan) {
    Trial& trial = *trial_of(plan);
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
      for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
        if (((kinds_in(plan) | left_out) >> kind & 1U) != 0) continue;
        for (const std::size_t anchor : std::set(anchors.begin(), anchors.end()))
          extended.push_back(polished(bracketed(plan, kind, anchor), kind, anchor));
      }
    }
    return extended;
  }

  /// Moves every other group toward the anchor's win rate at once, by a stride that doubles until it
  /// overshoots, and halves at each turn after that.
  Plan bracketed(Plan plan, std::size_t kind, std::size_t anchor) {
    struct Walk {
      int stride = 1;
      int way = 0;
      bool has_turned = false;
    };
    std::vector<Walk> walks(groups_.size());
    Plan last;
    for (int round = 0; round < 28 && std::exchange(last, plan) != plan; ++round) {
      const Trial& trial = played(plan, games_of_a_plan / 8);
      const auto wins = [&](std::size_t group) {
        return wins_of(trial, groups_[group].front()) * static_cast<double>(trial.tally.games());
      };
      for (std::size_t group = 0; group < groups_.size(); ++group) {
        const double behind = wins(anchor) - wins(group);
        if (std::abs(behind) <= std::sqrt(wins(anchor) + wins(group))) continue;
        Walk& walk = walks[group];
        const int way = behind > 0 ? 1 : -1;
        walk.has_turned |= way == -walk.way;
        if (way == -walk.way) walk.stride /= 2;
        if (way == walk.way && !walk.has_turned) walk.stride *= 2;
        walk.way = way;
        int& notches = plan[kind * groups_.size() + group];
        const int from = notches;
        int stride = walk.stride;
        for (notches = from + way * stride; trial_of(plan) == nullptr; notches = from + way * stride)
          stride /= 2;
        walk.stride = std::max(stride, std::min(walk.stride, 1));
      }
    }
    return plan;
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
        next[kind * groups_.size() + group] += lead_of(plan, group) < 0 ? 1 : -1;
        if (trial_of(next) != nullptr && misses(next) < misses(plan)) plan = next;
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
    return trial_of(lesser) != nullptr ? lesser : plan;
  }

  Runner& runner_;
  const Variant& start_;
  const std::vector<Assignment>& rules_;
  ResolvedSettings resolved_;
  std::vector<std::vector<int>> groups_;
  std::vector<Kind> kinds_;
  std::map<Plan, std::optional<Trial>> trials_;
};

}  // namespace

std::vector<std::vector<int>> groups_of(const RunSettings& run, const ResolvedSettings& resolved) {
  Value::List traits;
  for (int player = 0; player < run.player_count(); ++player) traits.emplace_back(resolved.traits_of(player));
  for (const RuleInForce& rule : run.house_rules) {
    for (const int player : rule.players) traits[player].as<Value::Map>()["bound by " + rule.name] = true;
  }
  std::vector<std::vector<int>> groups;
  for (int player = 0; player < run.player_count(); ++player) {
    // These only fill in the traits.
    for (const std::string& key : {keys::trait::name, keys::trait::age, keys::trait::profile})
      traits[player].as<Value::Map>().erase(key);
    const std::string& team = run.players[player].team;
    const auto same = std::ranges::find_if(groups, [&](const std::vector<int>& group) {
      return team.empty() ? run.shuffles_seats && traits[group.front()] == traits[player]
                          : run.players[group.front()].team == team;
    });
    (same == groups.end() ? groups.emplace_back() : *same).push_back(player);
  }
  return groups;
}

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
