#include "strategies/popcorn/swapper.h"

namespace popsim::popcorn {
namespace {

/// A second tile of one kind opens no further clue, which is this much of a burden, in tiles.
constexpr float duplicate_burden = 0.6F;

/// How much lighter a hand is for giving one tile and taking another.
float relief(const View& view, const Prospects& prospects, Seat seat, Clue give, Clue take) {
  const Player player = view.seating().player[seat];
  const Tiles tiles = view.face_up(seat);
  const int duplicates_shed = static_cast<int>(tiles.count(give) > 1) - static_cast<int>(tiles.has(take));
  return prospects.burden(player, give) - prospects.burden(player, take) +
         duplicate_burden * static_cast<float>(duplicates_shed);
}

}  // namespace

std::optional<Swap> best_swap(const View& view, const Prospects& prospects, const BySeat<float>& stake,
                              float threshold) {
  const Seat self = view.seat();
  std::optional<Swap> best;
  float best_worth = threshold * stake[self];
  for (const Seat with : view.seating().everyone() - Seats(self)) {
    for (const Clue mine : view.face_up(self).kinds()) {
      for (const Clue theirs : view.face_up(with).kinds() - Clues(mine)) {
        const float worth = stake[self] * relief(view, prospects, self, mine, theirs) -
                            stake[with] * relief(view, prospects, with, theirs, mine);
        if (worth <= best_worth) continue;
        best = Swap{mine, with, theirs};
        best_worth = worth;
      }
    }
  }
  return best;
}

}  // namespace popsim::popcorn
