#pragma once

#include "sim/house/house_rules_of.h"
#include "sim/play/catalog.h"
#include "sim/play/game_of.h"
#include "strategies/lua/player.h"
#include "strategies/search.h"

namespace popsim {

/// Adds a game to a catalog, with its own strategies and those that are written once for all games,
/// and with house rules if it has hooks for them.
template <Playable G>
void add_game(Catalog& catalog, Roster<G> roster) {
  add_search(roster);
  roster.accept_scripts(lua::read_player<G>);
  auto house_rules = std::make_unique<const HouseRulesOf<G>>();
  if constexpr (house::HasHooks<G>) house_rules = std::make_unique<house::ScriptedRules<G>>();
  catalog.add(std::make_unique<GameOf<G>>(std::move(roster), std::move(house_rules)));
}

}  // namespace popsim
