#pragma once

#include "sim/popcorn/game.h"

namespace popsim::popcorn {

[[nodiscard]] Roster<Popcorn> roster();

/// Lets players be learned, and adds `expert`.
void add_learned_players(Roster<Popcorn>& roster);

}  // namespace popsim::popcorn
