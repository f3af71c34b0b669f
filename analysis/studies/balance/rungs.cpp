#include "analysis/studies/balance/rungs.h"

#include <fmt/core.h>

#include <cmath>
#include <deque>

#include "analysis/experiment/stored_settings.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// A lid has room for no more.
constexpr int most_rungs_of_a_kind = 60;

Value handicap_value(const Setting& setting, int number) {
  return setting.kind == Setting::Kind::boolean ? Value(number != 0) : Value(number);
}

/// The values of one handicap that are still to be given a rung, the nearest to none first.
struct ValuesLeft {
  const Setting* setting;
  std::deque<int> values{};

  [[nodiscard]] bool is_head_start() const { return keys::is_trait(setting->key, keys::trait::handicap); }
};

ValuesLeft values_of_kind(const Setting& setting, bool are_easier, double winning_score) {
  const HandicapRange& range = handicap_of(setting);
  ValuesLeft left{&setting};
  const int way = (range.easiest > range.hardest) == are_easier ? 1 : -1;
  int reach = way * ((are_easier ? range.easiest : range.hardest) - range.level);
  if (left.is_head_start()) reach = std::min(reach, static_cast<int>(winning_score + 0.25) - 1);
  const int step =
      range.round_values.empty() ? range.step * (1 + (reach / range.step - 1) / most_rungs_of_a_kind) : 1;
  for (int distance = std::max(step, 1); distance <= reach; distance += step) {
    const int value = range.level + way * distance;
    if (range.round_values.empty() || std::ranges::count(range.round_values, value) > 0)
      left.values.push_back(value);
  }
  return left;
}

bool can_all_play(const Value::Map& rung, const Variant& variant) try {
  return Ladder{{rung}}.with_everyone_on(0, variant).setup != nullptr;
} catch (const InputError&) {
  return false;
}

/// The rungs on one side of `rung`, the nearest first.
std::vector<Value::Map> rungs_beyond(Value::Map rung, std::vector<ValuesLeft> kinds, const Variant& variant) {
  std::vector<Value::Map> rungs;
  for (const bool of_head_starts : {false, true}) {
    const auto is_due = [&](const ValuesLeft& kind) {
      return kind.is_head_start() == of_head_starts && !kind.values.empty();
    };
    while (std::ranges::any_of(kinds, is_due)) {
      for (ValuesLeft& kind : kinds) {
        if (!is_due(kind)) continue;
        Value::Map next = rung;
        next[kind.setting->key.back()] = handicap_value(*kind.setting, kind.values.front());
        kind.values.pop_front();
        if (can_all_play(next, variant)) {
          rungs.push_back(rung = next);
        } else {
          kind.values.clear();
        }
      }
    }
  }
  return rungs;
}

}  // namespace

std::vector<std::string> offered_handicaps(const Variant& variant, const Value::List& asked) {
  const ResolvedSettings resolved = variant.resolved_settings();
  const std::vector<std::string> known = handicap_names(resolved);
  std::vector<std::string> kinds;
  for (const Value& list : asked) {
    for (const std::string& typed : split(to_plain(list), ',')) {
      const std::string name = fold_case(trim(typed));
      if (std::ranges::count(known, name) == 0)
        list.origin().refuse(fmt::format("{} has no handicap \"{}\"; {}", variant.info().name, excerpt(name),
                                         suggestion(name, known)));
      add_once(kinds, name);
    }
  }
  for (const std::string& name : known) {
    if (asked.empty() && !handicap_of(*resolved.find(keys::of_player(0, name))).is_on_request)
      kinds.push_back(name);
  }
  return kinds;
}

std::vector<Assignment> without_handicaps(const Variant& variant, const std::vector<std::string>& kinds) {
  std::vector<Assignment> changes;
  for (const Setting& setting : variant.resolved_settings().settings) {
    if (is_a_handicap(setting) && std::ranges::count(kinds, setting.key.back()) > 0)
      changes.push_back({keys::for_player(setting.key, variant.run_settings().players[setting.player()].name),
                         setting.fallback});
  }
  return changes;
}

Rungs rungs_for(const Variant& variant, const std::vector<std::string>& kinds, double winning_score) {
  const ResolvedSettings resolved = variant.resolved_settings();
  Value::Map level;
  std::vector<ValuesLeft> harder;
  std::vector<ValuesLeft> easier;
  for (const std::string& name : kinds) {
    const Setting& setting = *resolved.find(keys::of_player(0, name));
    level[name] = handicap_value(setting, handicap_of(setting).level);
    harder.push_back(values_of_kind(setting, false, winning_score));
    easier.push_back(values_of_kind(setting, true, winning_score));
  }
  Rungs rungs{rungs_beyond(level, harder, variant)};
  std::ranges::reverse(rungs.all);
  rungs.level = static_cast<int>(rungs.all.size());
  rungs.all.push_back(level);
  std::ranges::copy(rungs_beyond(level, easier, variant), std::back_inserter(rungs.all));
  return rungs;
}

}  // namespace popsim
