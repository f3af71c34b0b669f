#pragma once

#include "sim/chef/view.h"

namespace popsim::chef {

/// A way to play Chef Pop-de-Pop. Each function is called only when there is a choice.
class Strategy : public Decider<View, Move> {
 public:
  /// One of view.sets().
  virtual Cards choose_set(const View& view, Random& random) = 0;

  /// One of view.victims().
  virtual Seat choose_victim(const View& view, Random& random) = 0;

  /// The kernels of a card in the pile of view.victim().
  virtual int choose_card(const View& view, Random& random) = 0;

  Move decide(const View& view, Random& random) final { return ask(*this, view, random); }

  /// Takes any type of strategy, so that the calls can be inlined where that type is final.
  template <class AnyStrategy>
  static Move ask(AnyStrategy& strategy, const View& view, Random& random) {
    if (view.decision() == Decision::set) return TakeSet{strategy.choose_set(view, random)};
    if (view.decision() == Decision::victim) return Rob{strategy.choose_victim(view, random)};
    return TakeCard{strategy.choose_card(view, random)};
  }
};

}  // namespace popsim::chef
