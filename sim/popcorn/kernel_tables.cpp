#include "sim/popcorn/kernel_tables.h"

#include <algorithm>

namespace popsim::popcorn {
namespace {

/// The first seat's hunches, with a byte for each clue: [ it is right | there is one ].
std::int32_t two_bits_of(Hunches hunches) {
  return static_cast<std::int32_t>(hunches.bits | hunches.bits >> 31U);
}

}  // namespace

bool KernelTables::covers(const Rules& rules) {
  const bool tiles_pile_up = !rules.redeal && rules.break_penalty == Penalty::extra_tile;
  return rules.tiles.size() <= most_tiles && rules.bonus_deck != BonusDeck::alternate && !tiles_pile_up;
}

KernelTables::KernelTables(const Rules& rules)
    : hunch_column_shift(static_cast<int>(rules.hunch_lottery().shift())) {
  for (const Player player : First<Player>(rules.player_count())) {
    const auto* odds = reinterpret_cast<const std::int32_t*>(&rules.odds(player, Showing{}));
    const auto found = std::ranges::find(peers, odds, &Peers::odds);
    (found == peers.end() ? peers.emplace_back(Peers{{}, odds}) : *found).players.add(player);
  }
  for (const auto& [threshold, prizes] : rules.hunch_lottery().columns()) {
    hunches.push_back(static_cast<std::int32_t>(threshold));
    hunches.push_back(two_bits_of(prizes[0]) | two_bits_of(prizes[1]) << 2U);
  }
}

}  // namespace popsim::popcorn
