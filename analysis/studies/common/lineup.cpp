#include "analysis/studies/common/lineup.h"

#include <mutex>

#include "analysis/studies/common/trial.h"
#include "sim/run/runner.h"

namespace popsim {

std::optional<Variant> with_only(SetOf<Player> players, const Variant& variant) {
  const RunSettings& run = variant.run_settings();
  if (players.size() == run.player_count()) return variant;
  if (players.size() < variant.info().min_players) return std::nullopt;
  const ResolvedSettings resolved = variant.resolved_settings();
  Variant fewer = variant;
  fewer.draft = {};
  fewer.draft.add_file(resolved.values());
  Value::List present;
  for (const Player player : players) present.emplace_back(resolved.traits_of(index(player)));
  fewer.draft.set(keys::players, present);
  // A house rule, even one that is off, may name only those who are there.
  for (const Setting& setting : resolved.settings) {
    if (keys::is_house_switch(setting.key))
      fewer.draft.set(keys::house_players(keys::owner_of(setting.key)), keys::everyone.text);
  }
  for (const RuleInForce& rule : run.house_rules) {
    Value::List bound;
    for (const int player : rule.players) {
      if (players.has(static_cast<Player>(player))) bound.emplace_back(run.players[player].name);
    }
    if (bound.empty()) fewer.draft.set(keys::house_switch(rule.name), false);
    if (!bound.empty() && bound.size() < present.size())
      fewer.draft.set(keys::house_players(rule.name), bound);
  }
  return try_changes(fewer, {});
}

std::optional<Variant> try_changes(const Variant& variant, const std::vector<Assignment>& changes) try {
  static std::mutex reading;  // Variants share a cache of their inputs, which serves one thread.
  const std::scoped_lock lock(reading);
  return variant.with(variant.name, changes);
} catch (const InputError&) {
  return std::nullopt;
}

void play_here(const Variant& variant, GameRange games, Simd simd, WorkDone& work,
               const std::function<void(const Outcomes&)>& visit) {
  const auto engine = variant.setup->engine(simd);
  const auto worker = engine->worker();
  std::vector<Outcomes> blocks;
  std::uint64_t steps = 0;
  for (std::uint64_t first = games.first; first < games.end;) {
    blocks.clear();
    for (; first < games.end && blocks.size() < most_blocks_at_once; first += block_size)
      blocks.emplace_back().games = {first, std::min(games.end, first + block_size)};
    try {
      worker->play_blocks(blocks);
    } catch (const GameFailed& failure) {
      throw TrialFailed(failure, variant);
    }
    for (const Outcomes& outcomes : blocks) {
      for (int row = 0; row < outcomes.size(); ++row) steps += outcomes.length[row];
      visit(outcomes);
    }
  }
  work.add({games.size(), steps, 0, {engine->name()}});
}

SetOf<Player> winners_in(const Outcomes& outcomes, int row, SetOf<Player> players) {
  SetOf<Player> winners;
  for (const Seat seat : Seats(static_cast<unsigned>(outcomes.winners[row])))
    winners.add(players[outcomes.player[seat][row]]);
  return winners;
}

}  // namespace popsim
