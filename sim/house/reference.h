#pragma once

// What a game offers to rule scripts, with the type of each name in the Lua language server's notation.
//
// The types of fields and of hooks' arguments are learned from what the game writes. Those of a verb or a
// declaration stand in its parameters, as in "seat, to: seat[, card] -> card|false". A parameter with no type
// is a seat or a noun if it is named so, and else a whole number. With no arrow, a verb returns a boolean.

#include <functional>

#include "sim/house/scripts.h"

namespace popsim::house {

/// Plays a game from this state, and returns its length.
using PlaySample = std::function<int(State house, Chance chance)>;

[[nodiscard]] std::vector<HouseName> reference_of(const RuleSet& no_rules, const Lexicon& lexicon,
                                                  const PlaySample& play);

}  // namespace popsim::house
