#include "analysis/studies/balance/plans.h"

#include "analysis/studies/balance/handicaps.h"

namespace popsim {
namespace {

/// The change that makes a player's game one step easier.
int easier_step(const HandicapRange& range) {
  return range.easiest > range.hardest ? range.step : -range.step;
}

std::int64_t starting_value(const Setting& setting) {
  return is_a_handicap(setting) ? std::llround(setting.value.number()) : handicap_of(setting).level;
}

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

}  // namespace

Plans::Plans(const Variant& start, std::vector<Assignment> rules)
    : start_(start),
      rules_(std::move(rules)),
      resolved_(start.varying(rules_).resolved_settings()),
      groups_(groups_of(start.run_settings(), resolved_)) {
  for (const Setting& setting : resolved_.settings) {
    if (!setting.about.role.handicap) continue;
    if (setting.player() == 0) kinds_.emplace_back();
    // Each player declares the kinds in the same order.
    for (std::vector<const Setting*>& kind : kinds_) {
      if (kind.empty() || kind.front()->key.back() == setting.key.back()) kind.push_back(&setting);
    }
  }
}

unsigned Plans::kinds_in(const Plan& plan) const {
  unsigned kinds = 0;
  for (std::size_t at = 0; at < plan.size(); ++at)
    kinds |= static_cast<unsigned>(plan[at] != 0) << (at / groups_.size());
  return kinds;
}

std::pair<const Setting*, std::int64_t> Plans::setting_at(const Plan& plan, std::size_t at,
                                                          int player) const {
  const Setting* setting = kinds_[at / groups_.size()][player];
  return {setting, starting_value(*setting) + std::int64_t{plan[at]} * easier_step(handicap_of(*setting))};
}

int Plans::to_remember(const Plan& plan) const {
  auto count = static_cast<int>(rules_.size());
  for (std::size_t at = 0; at < plan.size(); ++at) {
    const auto [setting, value] = setting_at(plan, at, groups_[at % groups_.size()].front());
    count += static_cast<int>(value != handicap_of(*setting).level);
  }
  return count;
}

std::vector<Change> Plans::changes_in(const Plan& plan) const {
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
          {name == default_player_name(player) ? setting->key : keys::for_player(setting->key, name), value});
    }
  }
  return changes;
}

Trial* Plans::trial_of(const Plan& plan) {
  const auto [entry, is_new] = trials_.try_emplace(plan);
  if (!is_new) return entry->second ? &*entry->second : nullptr;
  for (std::size_t at = 0; at < plan.size(); ++at) {
    for (const int player : plan[at] == 0 ? std::vector<int>{} : groups_[at % groups_.size()]) {
      const auto [setting, value] = setting_at(plan, at, player);
      const HandicapRange& range = handicap_of(*setting);
      const auto [least, most] =
          std::minmax<std::int64_t>({starting_value(*setting), range.hardest, range.easiest});
      if (value < least || value > most) return nullptr;
    }
  }
  try {
    return &entry->second.emplace(with_changes(start_, changes_in(plan)));
  } catch (const InputError&) {
    return nullptr;
  }
}

Plan Plans::walk(Plan plan, std::size_t kind, const Steer& steer) {
  struct Walk {
    int stride = 1;
    int way = 0;
    bool has_turned = false;
  };
  std::vector<Walk> walks(groups_.size());
  Plan last;
  for (int round = 0; round < 28 && std::exchange(last, plan) != plan; ++round) {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const int way = steer(last, group);
      if (way == 0) continue;
      Walk& walk = walks[group];
      walk.has_turned |= way == -walk.way;
      if (way == -walk.way) walk.stride /= 2;
      if (way == walk.way && !walk.has_turned) walk.stride *= 2;
      walk.way = way;
      int& notches = plan[entry(kind, group)];
      const int from = notches;
      int stride = walk.stride;
      for (notches = from + way * stride; trial_of(plan) == nullptr; notches = from + way * stride)
        stride /= 2;
      walk.stride = std::max(stride, std::min(walk.stride, 1));
    }
  }
  return plan;
}

}  // namespace popsim
