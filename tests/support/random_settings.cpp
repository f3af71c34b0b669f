#include "tests/support/random_settings.h"

#include <cmath>

#include "sim/base/errors.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Usually near the default, and sometimes at a limit.
Value random_number(const Setting& setting, Random& random) {
  const double usual = setting.fallback.number();
  double number = usual + (2 * random.uniform() - 1) *
                              (std::abs(usual) + (setting.kind == Setting::Kind::integer ? 2 : 1));
  if (random.below(6) == 0) number = setting.limits.low;
  if (random.below(12) == 0 && setting.about.source != Source::safety_limit) number = setting.limits.high;
  number = std::clamp(number, setting.limits.low, setting.limits.high);
  return setting.kind == Setting::Kind::integer ? Value(static_cast<std::int64_t>(std::round(number)))
                                                : Value(number);
}

Value random_value(const Setting& setting, Random& random) {
  if (setting.is_numeric()) return random_number(setting, random);
  if (setting.kind == Setting::Kind::boolean) return random.below(2) == 0;
  if (setting.kind == Setting::Kind::choice) return random.pick(setting.choices);
  return setting.about.plausible.empty() ? setting.value : random.pick(setting.about.plausible);
}

/// Changes some of the settings that `may_change` allows.
Variant with_random_values(Variant variant, Random& random, const auto& may_change) {
  for (const Setting& setting : variant.resolved_settings().settings) {
    if (!may_change(setting) || random.below(setting.is_of_player() ? 8 : 3) != 0) continue;
    try {
      variant = variant.with("random", {{setting.key, random_value(setting, random)}});
    } catch (const InputError&) {
      continue;  // It doesn't fit the other settings.
    }
  }
  return variant;
}

}  // namespace

Variant random_variant(const Game& game, Random& random) {
  std::vector<StrategyInfo> strategies = game.strategies();
  // The slow ones have tests of their own.
  std::erase_if(strategies, [](const StrategyInfo& strategy) {
    return strategy.role == StrategyInfo::Role::on_request || strategy.name == "expert";
  });
  Value::List players(game.info().min_players +
                      random.below(game.info().max_players - game.info().min_players + 1));
  for (Value& player : players) player = random.pick(strategies).name;

  const Variant variant =
      default_variant(game).with("random", {{{"players"}, players}, {{"seed"}, random.below(1'000'000)}});
  return with_random_values(variant, random, [](const Setting& setting) {
    return setting.key.back() != "strategy" && (setting.key.size() > 1 || setting.key[0] == "seating");
  });
}

Variant with_random_rules(const Variant& variant, Random& random) {
  const std::vector<ShippedRule> shipped = variant.run_settings().game->shipped_rules();
  Variant ruled = variant;
  for (int left = shipped.empty() ? 0 : 1 + random.below(5); left > 0; --left) {
    Value::List bound;
    for (int player = 1; player <= variant.run_settings().player_count(); ++player) {
      if (random.below(4) != 0) bound.emplace_back(player);
    }
    const Key key = {"house", random.pick(shipped).name, "players"};
    try {
      // A rule for the whole table shows itself by acting, which it may seldom do under odd settings.
      static_cast<void>(variant_of(variant.info().name, {join(key, ".") + "=[1]"}));
      ruled = ruled.with("random", {{key, bound}});
    } catch (const InputError&) {
      ruled = ruled.with("random", {{key, "all"}});
    }
  }
  return with_random_values(ruled, random, [](const Setting& setting) {
    return setting.key.front() == "house" && setting.key.back() != "on";
  });
}

}  // namespace popsim::test
