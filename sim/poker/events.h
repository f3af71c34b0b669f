#pragma once

#include "sim/poker/nouns.h"

namespace popsim::poker {

// Events of a turn are about state.turn.

struct Dealt {};
struct Passed {};      ///< A house rule spares the team its turn.
struct PassedOver {};  ///< A title came to mind, and the team thinks on.
struct SaidTitle {};
struct Described {};  ///< A FREE REFILL is played.
struct TimedOut {};
struct Ruled {
  bool is_allowed;
  bool stands;  ///< For the rest of the hand.
};
struct Accepted {};
/// After a call or, in an add-on, as a matter of course.
struct Checked {
  bool is_good;
};
struct Recognized {
  bool succeeds;
};
struct AddedChip {};
struct Burned {
  Seat team;
  Fault fault;
  int burns;  ///< A house rule may make it 0.
};
struct BeganAddOn {};
struct TookPot {
  Seat team;
  int points;
};

}  // namespace popsim::poker
