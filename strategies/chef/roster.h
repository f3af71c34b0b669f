#pragma once

#include "sim/chef/game.h"

namespace popsim::chef {

[[nodiscard]] Roster<Chef> roster();

}  // namespace popsim::chef
