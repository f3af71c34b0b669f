#include <fmt/core.h>

#include <cmath>

#include "analysis/experiment/design.h"
#include "analysis/studies/audit/study.h"
#include "sim/base/errors.h"
#include "sim/base/numbers.h"
#include "sim/base/words.h"
#include "sim/play/roster.h"

namespace popsim {
namespace {

/// An assumed setting that can be moved. For a trait, `plausible` holds shifts, and the key may be
/// everyone's.
using Assumption = Setting;

bool is_shifted(const Assumption& assumption) { return assumption.is_of_player() && assumption.is_numeric(); }

Value tidy(double number, int digits = 12) {
  return parse_number(fmt::format("{:.{}g}", number, digits)).value_or(number);
}

/// The value at this share of the way through the plausible ones.
Value value_at(double share, const Assumption& assumption) {
  Value::List values = assumption.about.plausible;
  if (!assumption.is_numeric()) {
    if (std::ranges::count(values, assumption.value) == 0) values.push_back(assumption.value);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
  }
  const double low = values.front().number();
  const double span = values.back().number() - low;
  if (assumption.kind != Setting::Kind::integer) return tidy(low + share * span, 3);
  return static_cast<std::int64_t>(std::floor(low + share * (span + 1)));
}

/// Whether some variant has another value of a setting. One that lacks it counts if `or_lacks`.
bool differs(const Setting& setting, const std::vector<ResolvedSettings>& all_resolved, bool or_lacks) {
  return std::ranges::any_of(all_resolved, [&](const ResolvedSettings& resolved) {
    const auto other = std::ranges::find(resolved.settings, setting.key, &Setting::key);
    return other == resolved.settings.end() ? or_lacks : other->value != setting.value;
  });
}

/// A trait moves for all players together, and alone for a player who is unusual in it.
void add_trait(std::vector<Assumption>& assumptions, Setting trait, bool is_varied) {
  const double usual = trait.fallback.number();
  const double unusual = trait.value.number() - usual;
  Value::List& shifts = trait.about.plausible;
  for (Value& shift : shifts) shift = tidy(shift.number() - usual);
  if (!shifts.empty() && trait.player() == 0)
    assumptions.emplace_back(trait).key = keys::for_player(trait.key, keys::everyone);
  if (unusual == 0 || is_varied) return;
  // How unusual the player is was a guess too.
  shifts = {tidy(-std::abs(unusual) / 2), tidy(std::abs(unusual) / 2)};
  assumptions.push_back(std::move(trait));
}

std::vector<Assumption> assumptions_of(const std::vector<ResolvedSettings>& all_resolved) {
  std::vector<Assumption> assumptions;
  for (const Setting& setting : all_resolved.front().settings) {
    if (setting.about.source != Source::assumed) continue;
    const bool is_varied = differs(setting, all_resolved, true);
    if (is_shifted(setting)) {
      add_trait(assumptions, setting, is_varied);
    } else if (!is_varied && !setting.about.plausible.empty()) {
      assumptions.push_back(setting);
    }
  }
  return assumptions;
}

using Turn = std::pair<const Assumption*, Value>;

std::vector<Assignment> moves_for(const ResolvedSettings& resolved, const std::vector<Turn>& turns) {
  std::vector<Assignment> moves;
  for (const Setting& setting : resolved.settings) {
    Value value = setting.value;
    for (const auto& [assumption, position] : turns) {
      if (assumption->key != setting.key && assumption->key != keys::for_player(setting.key, keys::everyone))
        continue;
      value =
          is_shifted(*assumption)
              ? tidy(std::clamp(value.number() + position.number(), setting.limits.low, setting.limits.high))
              : position;
    }
    if (value != setting.value) moves.push_back({setting.key, value});
  }
  return moves;
}

/// The players' numbers, by the strategy that they play. A script stays, as does a player whose strategy or
/// options the variants differ in.
std::map<std::string, std::vector<std::string>> players_by_strategy(
    const RunSettings& run, const std::vector<ResolvedSettings>& all_resolved) {
  std::set<std::string> in_question;
  for (const Setting& setting : all_resolved.front().settings) {
    if (setting.is_of_player() && setting.about.source == Source::user &&
        !keys::is_trait(setting.key, keys::trait::name) && !keys::is_trait(setting.key, keys::trait::age) &&
        differs(setting, all_resolved, false))
      in_question.insert(keys::owner_of(setting.key));
  }
  std::map<std::string, std::vector<std::string>> players;
  for (int number = 1; const Entrant& player : run.players) {
    const std::string who = std::to_string(number++);
    if (!in_question.contains(who) && !is_script_name(player.strategy))
      players[player.strategy].push_back(who);
  }
  return players;
}

/// With no variants yet.
std::vector<Scenario> other_ways_to_play(const RunSettings& run,
                                         const std::vector<ResolvedSettings>& all_resolved) {
  using enum StrategyInfo::Role;
  std::vector<Scenario> ways;
  for (const auto& [played, players] : players_by_strategy(run, all_resolved)) {
    const bool is_everyone = players.size() == run.players.size();
    const Key movers = is_everyone ? Key{keys::everyone.text} : players;
    for (const StrategyInfo& strategy : run.game->strategies()) {
      if (strategy.name == played || strategy.role == simplest || strategy.role == on_request) continue;
      ways.push_back(
          {join(keys::strategy_of(movers.front()), "."), strategy.name, {}, is_everyone ? "" : played});
      for (const std::string& who : movers)
        ways.back().moves.push_back({keys::strategy_of(who), strategy.name});
    }
  }
  return ways;
}

}  // namespace

Scenarios Scenarios::of(const std::vector<Variant>& variants, std::size_t joint_samples) {
  std::vector<ResolvedSettings> all_resolved;
  std::ranges::transform(variants, std::back_inserter(all_resolved), &Variant::resolved_settings);
  const std::vector<Assumption> assumptions = assumptions_of(all_resolved);

  Scenarios scenarios;
  const RunSettings& run = variants.front().run_settings();
  // A scenario with no turns comes with its moves, which are the same in every variant.
  const auto add = [&](Scenario scenario, const std::vector<Turn>& turns) {
    if (!turns.empty()) scenario.moves = moves_for(all_resolved.front(), turns);
    if (scenario.moves.empty()) return;
    try {
      for (std::size_t at = 0; at < variants.size(); ++at) {
        scenario.variants.push_back(variants[at].with(
            fmt::format("{} with {}={}", variants[at].name, scenario.setting, to_plain(scenario.value)),
            turns.empty() ? scenario.moves : moves_for(all_resolved[at], turns)));
      }
      scenarios.playable.push_back(std::move(scenario));
    } catch (const InputError&) {
      scenarios.impossible.push_back(std::move(scenario));
    }
  };
  for (const Scenario& each : other_ways_to_play(run, all_resolved)) add(each, {});
  for (const Assumption& assumption : assumptions) {
    for (const Value& value : assumption.about.plausible) {
      const Value shown =
          is_shifted(assumption)
              ? Value(fmt::format("{} {}", value.number() > 0 ? "up" : "down", std::abs(value.number())))
              : value;
      add({join(assumption.key, "."), shown, assumption.key}, {{&assumption, value}});
    }
  }
  int sample = 0;
  for (const std::vector<double>& shares : latin_hypercube(assumptions.size(), joint_samples, run.seed)) {
    std::vector<Turn> turns;
    turns.reserve(assumptions.size());
    for (const Assumption& assumption : assumptions)
      turns.emplace_back(&assumption, value_at(shares[turns.size()], assumption));
    add({joint, ++sample}, turns);
  }
  return scenarios;
}

}  // namespace popsim
