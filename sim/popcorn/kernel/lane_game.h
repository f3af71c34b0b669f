#pragma once

#include <optional>
#include <vector>

#include "sim/play/game.h"
#include "sim/popcorn/luck.h"

namespace popsim::popcorn {

/// What the kernel keeps of one game outside the vectors, for the steps that go lane by lane.
struct LaneGame {
  /// Who was last from a card on, unless all were level.
  struct Behind {
    int card;
    Seats players;
  };

  explicit LaneGame(const Rules& rules) : boxes(rules) {}

  [[nodiscard]] int deals() const { return static_cast<int>(deal[2]) + 1; }
  void begin_next_deal() { ++deal[2]; }

  std::size_t block = 0;
  int row = 0;
  Chance chance{0, 0};
  Words deal{};  ///< The counter of the last deal's luck, whose step is the round.
  Seating seating;
  Scores score{};
  BySeat<int> tiles_due{};
  int all_tiles_due = 0;
  std::int64_t waited_ms = 0;
  std::optional<Random> decisions;  ///< Of the card in `card_of_decisions`.
  int card_of_decisions = 0;
  Lead lead;                   ///< Here each player counts as the seat of the same number.
  std::vector<Behind> behind;  ///< At the start, and after each round.
  Boxes boxes;
};

}  // namespace popsim::popcorn
