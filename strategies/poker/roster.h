#pragma once

#include "sim/poker/game.h"

namespace popsim::poker {

[[nodiscard]] Roster<Poker> roster();

}  // namespace popsim::poker
