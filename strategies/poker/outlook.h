#pragma once

// How a hand should go between two teams that play it well.
//
// Each turn is a small game. A team that is stuck may bluff or think on, and its rival may call a title that
// it doesn't know. While titles come easily, a bluff hides among them and no call pays. Once they don't, each
// team must keep the other guessing, and bluffs or calls just often enough that the other can gain nothing. A
// turn's stakes come from the turns after it, in a pool that dries at its mean pace, so they are solved from
// the last.

#include "sim/poker/view.h"

namespace popsim::poker {

/// How often each team takes its risk in one turn.
struct Tactics {
  double bluff = 0;  ///< The answerers, if they are stuck.
  double call = 0;   ///< The listeners, if they don't know the title.
};

/// For the turn in play, which is not an add-on.
[[nodiscard]] Tactics tactics_of_the_turn(const View& view);

/// The chance that a team wins the match, if it leads by this much after the hand in play.
[[nodiscard]] double chance_of_the_match(const View& view, double lead);

}  // namespace popsim::poker
