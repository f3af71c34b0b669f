#pragma once

#include <optional>

#include "sim/popcorn/nouns.h"

namespace popsim::popcorn {

struct Dealt {};
struct DrewCard {
  std::optional<Seat> side_picker;
};
struct ReadClue {};
struct Guessed {
  Seat seat;
  bool is_right;
  bool is_legal;
  Tiles turned_down{};
};
struct Tied {
  Seat first;
  Seat second;
  bool table_agrees;
};
struct Paid {
  Seat seat;
  Clue tile;
  bool is_extra;
};
struct PutCardAway {};
struct WonRound {
  Seat seat;
};
struct Finished {};

// A Swap is an event too, made by the chooser.

}  // namespace popsim::popcorn
