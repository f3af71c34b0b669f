#include "analysis/experiment/record.h"
#include "sim/base/errors.h"
#include "sim/base/files.h"

namespace popsim {
namespace {

void add_games(const Variant& variant, Digest& digest) {
  const auto outcomes = std::make_unique<Outcomes>();
  outcomes->games = {0, 16};
  const auto engine = variant.setup->engine(Simd::off);
  engine->worker()->play(*outcomes);
  for (int row = 0; row < outcomes->size(); ++row) {
    digest.add(std::to_string(outcomes->length[row]));
    for (const Seat seat : First<Seat>(variant.run_settings().player_count())) {
      digest.add(std::to_string(outcomes->player[seat][row])).add(std::to_string(outcomes->score[seat][row]));
    }
  }
}

/// Other values of a setting, enough to reach each branch of the rules.
Value::List alternatives(const Setting& setting) {
  if (setting.kind == Setting::Kind::boolean) return {!setting.value.as<bool>()};
  if (setting.kind == Setting::Kind::choice) return {setting.choices.begin() + 1, setting.choices.end()};
  return {};
}

}  // namespace

std::string engine_signature(const Game& game) {
  const Variant usual = default_variant(game);
  std::vector<std::vector<Assignment>> workload = {{}};
  for (const StrategyInfo& strategy : game.strategies()) {
    if (strategy.role != StrategyInfo::Role::on_request)
      workload.push_back({{{"players", "1", "strategy"}, strategy.name}});
  }
  // The simplest strategy makes every kind of move.
  const Assignment wild{{"players", "2", "strategy"}, game.strategy_for(StrategyInfo::Role::simplest)};
  for (const Setting& setting : usual.resolved_settings().settings) {
    if (setting.is_of_player() && setting.key != Key{"players", "1", "profile"}) continue;
    for (const Value& value : alternatives(setting)) workload.push_back({wild, {setting.key, value}});
  }

  Digest digest;
  for (const std::vector<Assignment>& changes : workload) {
    try {
      add_games(usual.with("", changes), digest);
    } catch (const InputError&) {
      digest.add("refused");  // That choice needs other settings with it.
    }
  }
  return digest.hex();
}

}  // namespace popsim
