#pragma once

#include "sim/play/catalog.h"
#include "sim/play/game_of.h"
#include "strategies/lua/player.h"
#include "strategies/search.h"

namespace popsim {

/// Adds a game to a catalog, with its own strategies and those that are written once for all games.
template <class G>
void add_game(Catalog& catalog, Roster<G> roster) {
  add_search(roster);
  roster.accept_scripts(lua::read_player<G>);
  catalog.add(std::make_unique<GameOf<G>>(std::move(roster)));
}

}  // namespace popsim
