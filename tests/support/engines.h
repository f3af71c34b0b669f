#pragma once

// How the faster engines are held to the very games that the general one plays, on every instruction set.

#include <fmt/core.h>

#include <set>

#include "sim/base/words.h"
#include "sim/lanes/instruction_sets.h"
#include "sim/play/game_of.h"
#include "tests/support/support.h"

namespace popsim::test {

template <class G>
Roster<G> without_shortcuts(const Roster<G>& full) {
  Roster<G> bare;
  for (std::size_t at = 0; at < full.infos().size(); ++at) {
    bare.add(full.infos()[at],
             [full, at](SettingsReader& player, const Roster<G>&) { return full.read_options(at, player); });
  }
  return bare;
}

inline Variant variant_with(const Game& game, const Strings& settings) {
  std::vector<Assignment> changes;
  for (const std::string& setting : settings)
    changes.push_back(Assignment::parse(setting, Origin::flag(setting)));
  return default_variant(game).with("test", changes);
}

/// Every figure of every game, a row to a game.
inline std::vector<std::vector<int>> figures_of(const Engine& engine, int players,
                                                const std::vector<GameRange>& ranges) {
  const auto worker = engine.worker();
  std::vector<Outcomes> blocks(ranges.size());
  for (std::size_t at = 0; at < blocks.size(); ++at) blocks[at].games = ranges[at];
  for (std::size_t at = 0; at < blocks.size(); at += 3)
    worker->play_blocks(std::span(blocks).subspan(at, std::min<std::size_t>(3, blocks.size() - at)));
  std::vector<std::vector<int>> games;
  for (const Outcomes& block : blocks) {
    const Outcomes* outcomes = &block;
    std::vector<const Column*> columns = {
        &outcomes->finished,     &outcomes->length,        &outcomes->seconds,
        &outcomes->lead_changes, &outcomes->comeback,      &outcomes->decided_at,
        &outcomes->winners,      &outcomes->winning_teams, &outcomes->margin};
    for (const Column& metric : outcomes->own) columns.push_back(&metric);
    for (const Seat seat : First<Seat>(players))
      columns.insert(columns.end(), {&outcomes->player[seat], &outcomes->score[seat]});
    for (int row = 0; row < outcomes->size(); ++row) {
      std::vector<int>& game = games.emplace_back();
      for (const Column* column : columns) game.push_back((*column)[row]);
    }
  }
  return games;
}

/// A whole block, part of one, and the last before a game's number outgrows 32 bits and the first after.
inline const std::vector<GameRange> some_blocks = {
    {0, 64}, {67, 90}, {(1ULL << 32U) - 13, 1ULL << 32U}, {1ULL << 32U, (1ULL << 32U) + 9}};

inline std::vector<GameRange> first_blocks(std::uint64_t games) {
  std::vector<GameRange> blocks;
  for (std::uint64_t first = 0; first < games; first += block_size)
    blocks.push_back({first, first + block_size});
  return blocks;
}

/// A kernel's instruction set, "inlined" for another shortcut, or "general".
template <class G>
std::string kind_of(const Engine& engine) {
  if (dynamic_cast<const ScalarEngine<G>*>(&engine) != nullptr) return "general";
  return engine.name() == "scalar" ? "inlined" : engine.name();
}

/// Returns the kind of engine that plays on the best instruction set.
template <class G>
std::string check_same_games(const Roster<G>& roster, const Strings& settings,
                             const std::vector<GameRange>& blocks = some_blocks) {
  INFO(join(settings, " "));
  const GameOf<G> general(without_shortcuts(roster));
  const GameOf<G> fast(roster);
  const Variant variant = variant_with(fast, settings);
  const int players = variant.run_settings().player_count();
  const auto expected =
      figures_of(*variant_with(general, settings).setup->engine(Simd::off), players, blocks);
  for (const InstructionSet set : instruction_sets()) {
    const InstructionSetTrial trial(set);
    for (const Simd simd : {Simd::off, Simd::allowed}) {
      const auto engine = variant.setup->engine(simd);
      const auto games = figures_of(*engine, players, blocks);
      const auto at = std::ranges::mismatch(games, expected).in1 - games.begin();
      INFO(name_of(set) << ", " << engine->name() << " engine, game " << at << " of those played");
      if (at < std::ssize(games)) REQUIRE(games[at] == expected[at]);
      if (simd == Simd::off) REQUIRE(engine->name() == "scalar");
    }
  }
  const std::string kind = kind_of<G>(*variant.setup->engine(Simd::allowed));
  CHECK(kind_of<G>(*variant.setup->engine(Simd::off)) == (kind == "general" ? kind : "inlined"));
  return kind;
}

inline std::string kernel_name(InstructionSet least = InstructionSet::neon) {
  return instruction_set_in_use() < least ? "inlined" : name_of(instruction_set_in_use());
}

inline Value another_value(const Setting& setting) {
  if (setting.kind == Setting::Kind::boolean) return !setting.value.as<bool>();
  if (setting.kind == Setting::Kind::choice)
    return setting.choices[setting.value == setting.choices[1] ? 0 : 1];
  if (setting.kind == Setting::Kind::structure) return setting.about.plausible.at(0);
  if (setting.kind == Setting::Kind::text) return "other";
  const double now = setting.value.number();
  if (setting.kind == Setting::Kind::integer)
    return static_cast<int>(now < setting.limits.high ? now + 1 : now - 1);
  return std::min(1.5 * now + 1, setting.limits.high);
}

/// Changes each setting of a game and of its first player in turn, and holds the engine that then plays equal
/// to the general one. Returns the keys for which that is not the kernel.
template <class G>
std::set<std::string> declined_settings(const Roster<G>& roster, const Strings& base,
                                        const std::string& kernel) {
  const GameOf<G> game(roster);
  std::set<std::string> declined;
  for (const Setting& setting : variant_with(game, base).resolved_settings().settings) {
    const std::string key = join(setting.key, ".");
    const bool is_of_the_table = setting.key.size() > 1 || key == "seating" || key == "film_seed";
    if (!is_of_the_table || setting.key.back() == "strategy" ||
        (setting.is_of_player() && setting.key[1] != "1"))
      continue;
    Strings settings = base;
    settings.push_back(key + "=" + to_toml(another_value(setting)));
    if (check_same_games(roster, settings, {{0, wide_batch}}) != kernel) declined.insert(key);
  }
  return declined;
}

class Dice {
 public:
  int from(int low, int high) { return low + random_.below(high - low + 1); }
  std::string of(const Strings& choices) { return random_.pick(choices); }

  /// Adds a setting in one case of three.
  void maybe(Strings& settings, const std::string& key, const auto& value) {
    if (from(1, 3) == 1) settings.push_back(fmt::format("{}={}", key, value));
  }

 private:
  Random random_ = Chance(2, 0).random(Stream::decisions);
};

}  // namespace popsim::test
