#include "sim/play/game.h"

#include <algorithm>
#include <cmath>

#include "sim/base/words.h"
#include "sim/chance/chance.h"

namespace popsim {

std::vector<std::string> RunSettings::names() const {
  std::vector<std::string> names;
  names.reserve(players.size());
  for (const Entrant& player : players) names.push_back(player.name);
  return names;
}

BySeat<std::string> RunSettings::names(const Seating& seating) const {
  BySeat<std::string> names;
  for (const Seat seat : seating.seats()) names[seat] = players[index(seating.player[seat])].name;
  return names;
}

int RunSettings::team_count() const {
  return static_cast<int>(std::ranges::count_if(players, [&](const Entrant& player) {
    return player.team.empty() || &player == &*std::ranges::find(players, player.team, &Entrant::team);
  }));
}

void RunSettings::note_changes(std::span<const Setting> settings) {
  for (const Setting& setting : settings) {
    if (setting.value == setting.fallback) continue;
    Key key = setting.key;
    if (setting.is_of_player()) key[1] = "N";
    add_once(changed_settings, join(key, "."));
  }
}

std::string RunSettings::first_unhonored(std::span<const std::string_view> honored) const {
  for (const std::string& changed : changed_settings) {
    const auto names_it = [&](std::string_view key) {
      return key.ends_with('.') ? changed.starts_with(key) : changed == key;
    };
    if (std::ranges::none_of(honored, names_it)) return changed;
  }
  return "";
}

Seating RunSettings::seating(std::uint64_t game_number) const {
  Seating seating = Seating::in_order(player_count());
  if (!shuffles_seats) return seating;
  // Seat k changes places with one of the seats up to it, by word k - 1 of the stream.
  const Chance chance(seed, game_number);
  Words words{};
  auto order = std::bit_cast<std::uint64_t>(seating.player);  // In a register, where a swap is quicker.
  for (unsigned last = 1; std::cmp_less(last, seating.size); ++last) {
    if (last % 4 == 1) words = chance.words(Stream::seating, 0, static_cast<int>(last / 4));
    const unsigned other = scale_below(words[(last - 1) % 4], static_cast<int>(last) + 1);
    const std::uint64_t difference = (order >> 8 * last ^ order >> 8 * other) & 0xFFU;
    order ^= difference << 8 * last | difference << 8 * other;
  }
  seating.player = std::bit_cast<BySeat<Player>>(order);
  return seating;
}

const GameInfo& Setup::info() const { return run_.game->info(); }

std::string Game::strategy_for(StrategyInfo::Role role) const {
  const std::vector<StrategyInfo> all = strategies();
  auto found = std::ranges::find(all, role, &StrategyInfo::role);
  if (found == all.end() && role == StrategyInfo::Role::best_by_hand)
    return strategy_for(StrategyInfo::Role::strongest);
  if (found == all.end()) found = std::ranges::find(all, StrategyInfo::Role::usual, &StrategyInfo::role);
  return found == all.end() ? all.at(0).name : found->name;
}

double trait_at(int age, std::initializer_list<TraitAtAge> known) {
  const TraitAtAge* older = std::ranges::lower_bound(known, age, {}, &TraitAtAge::age);
  if (older == known.begin()) return older->value;
  const TraitAtAge* younger = older - 1;
  if (older == known.end()) return younger->value;
  const double along = static_cast<double>(age - younger->age) / (older->age - younger->age);
  return std::round(1000 * std::lerp(younger->value, older->value, along)) / 1000;
}

double movie_skill_at(int age) {
  return trait_at(age, {{4, -4}, {6, -3}, {10, -1.5}, {grown_age, 0}, {60, 0}, {80, -0.6}, {100, -1.6}});
}

Profile age_profile(int age, std::string help) {
  return {"age" + std::to_string(age), std::move(help), Value::Map{{"age", age}}};
}

}  // namespace popsim
