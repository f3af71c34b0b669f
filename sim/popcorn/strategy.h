#pragma once

#include "sim/popcorn/view.h"

namespace popsim::popcorn {

/// A way to play Pass the Popcorn! Each function is called only when there is a choice.
class Strategy : public Decider<View, Move> {
 public:
  virtual Side choose_side(const View& view, Random& random) = 0;

  /// A PickClue of one of view.unread(), or a Swap if view.may_swap().
  virtual Move choose_clue(const View& view, Random& random) = 0;

  /// Called when the player knows the title or has a hunch, whether or not a guess would be legal.
  virtual bool shout(const View& view, Random& random) = 0;

  /// One of the player's face-down tiles.
  virtual Clue turn_up(const View& view, Random& random) = 0;

  Move decide(const View& view, Random& random) final { return ask(*this, view, random); }

  /// Takes any type of strategy, so that the calls can be inlined where that type is final.
  template <class AnyStrategy>
  [[gnu::always_inline]] static Move ask(AnyStrategy& strategy, const View& view, Random& random) {
    if (view.decision() == Decision::clue) return strategy.choose_clue(view, random);
    if (view.decision() == Decision::shout) return Shout{strategy.shout(view, random)};
    if (view.decision() == Decision::side) return PickSide{strategy.choose_side(view, random)};
    return TurnUp{strategy.turn_up(view, random)};
  }
};

}  // namespace popsim::popcorn
