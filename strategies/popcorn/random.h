#pragma once

#include "sim/popcorn/strategy.h"

namespace popsim::popcorn {

class RandomPlayer final : public Strategy {
 public:
  Side choose_side(const View&, Random& random) override { return static_cast<Side>(random.below(2)); }

  Move choose_clue(const View& view, Random& random) override {
    if (!view.may_swap() || random.below(2) == 0) return PickClue{random.pick(view.unread())};
    const MoveList<Move> moves = view.moves();
    const int clues = view.unread().size();  // The swaps are listed after them.
    return moves[clues + random.below(moves.size() - clues)];
  }

  bool shout(const View& view, Random& random) override {
    const Seats legal = view.card().legal;
    const bool would_block_only_partners =
        !legal.empty() && !legal.has(view.seat()) && (legal & view.opponents()).empty();
    // Shouts from one who sits out would turn tiles up faster than the other clues turn them down.
    return random.below(2) == 0 && !would_block_only_partners && !view.sits_out();
  }

  Clue turn_up(const View& view, Random& random) override { return random.pick(view.face_down(view.seat())); }
};

}  // namespace popsim::popcorn
