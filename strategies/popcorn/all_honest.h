#pragma once

#include "sim/popcorn/game.h"

namespace popsim::popcorn {

/// A Roster::Shortcut for a table of honest players and blockers.
[[nodiscard]] std::unique_ptr<Engine> all_honest_engine(const Terms& terms,
                                                        const std::shared_ptr<const Rules>& rules,
                                                        const std::vector<Maker<Popcorn>>& makers, Simd simd);

}  // namespace popsim::popcorn
