#pragma once

#include "sim/popcorn/game.h"

namespace popsim::popcorn {

[[nodiscard]] Roster<Popcorn> roster();

}  // namespace popsim::popcorn
