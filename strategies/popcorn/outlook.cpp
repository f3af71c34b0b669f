#include "strategies/popcorn/outlook.h"

namespace popsim::popcorn {

Prospects::Prospects(const Rules& rules) {
  for (const Player player : First<Player>(rules.player_count())) {
    for (unsigned read = 1; read <= all_clues.bits(); ++read)
      knows_[player][read] = static_cast<float>(rules.average_odds(player, Clues(read)));
    for (unsigned read = 0; read <= all_clues.bits(); ++read) {
      const float before = knows(player, Clues(read));
      for (const Clue clue : all_clues) {
        learns_[player][read][clue] =
            (knows(player, Clues(read) | Clues(clue)) - before) / std::max(1 - before, 1e-6F);
      }
    }
    float average = 1e-6F;
    for (const Clue clue : all_clues) average += knows(player, Clues(clue)) / clue_count;
    for (const Clue clue : all_clues) burden_[player][clue] = 1 - knows(player, Clues(clue)) / average;
  }
}

}  // namespace popsim::popcorn
