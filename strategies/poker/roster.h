#pragma once

#include "sim/poker/game.h"

namespace popsim::poker {

[[nodiscard]] Roster<Poker> roster();

/// A Roster::Shortcut for a table where both teams are `honest`, `bluffer` or `skeptic`.
[[nodiscard]] std::unique_ptr<Engine> all_habitual_engine(const RunSettings& run,
                                                          const std::shared_ptr<const Rules>& rules,
                                                          const std::vector<Maker<Poker>>& makers, Simd simd);

/// Lets players be learned, and adds `expert`.
void add_learned_players(Roster<Poker>& roster);

}  // namespace popsim::poker
