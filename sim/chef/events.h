#pragma once

#include <span>

#include "sim/chef/nouns.h"

namespace popsim::chef {

struct Shook {
  Action action;
};
struct WonRace {
  Seat seat;
  Cards row;
};
struct TookBurnt {
  bool any_left;
};
struct Stole {
  Seat victim;
  int kernels;
  int rank;  ///< In the pile, if it was taken unseen.
};
struct FoundNoVictim {};
struct Drew {
  Seat seat;
  std::span<const Card> cards;  ///< May be empty.
  bool is_for_the_icon = false;
};
struct CountedCorn {};
struct CountedUp {};
struct Noticed {
  Seat seat;
  Totals totals;  ///< Without the flavors that the player overlooked.
};
/// The player collected what is no longer in the row, which may be nothing.
template <class Row>
struct Collected {
  Seat seat;
  const Row& before;
};

}  // namespace popsim::chef
