#pragma once

#include "sim/poker/view.h"

namespace popsim::poker {

/// A way to play Popcorn Poker. Each function is called only when there is a choice.
class Strategy : public Decider<View, Move> {
 public:
  /// One of view.open_topics().
  virtual Topic name_topic(const View& view, Random& random) = 0;

  /// No title has come, and there is just time to make one up. False thinks on until the time is up.
  virtual bool bluff(const View& view, Random& random) = 0;

  /// A half-remembered title has come. Use::refill needs a FREE REFILL.
  virtual Use use_hazy_title(const View& view, Random& random) = 0;

  /// Whether to call the rival's title.
  virtual bool call(const View& view, Random& random) = 0;

  Move decide(const View& view, Random& random) final { return ask(*this, view, random); }

  /// Takes any type of strategy, so that the calls can be inlined where that type is final.
  template <class AnyStrategy>
  [[gnu::always_inline]] static Move ask(AnyStrategy& strategy, const View& view, Random& random) {
    if (view.decision() == Decision::call) return Call{strategy.call(view, random)};
    if (view.decision() == Decision::refill) return UseHazyTitle{strategy.use_hazy_title(view, random)};
    if (view.decision() == Decision::bluff) return Bluff{strategy.bluff(view, random)};
    return NameTopic{strategy.name_topic(view, random)};
  }
};

}  // namespace popsim::poker
