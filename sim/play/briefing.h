#pragma once

#include <string>
#include <vector>

namespace popsim {

/// A decision as a crib sheet would put it. Decisions with the same words are studied together.
template <class Move>
struct Briefing {
  struct Option {
    std::string label;  ///< An order: "block".
    Move move;
  };

  std::string decision;  ///< A noun: "block".
  std::string
      situation;  ///< From a few things that the player can see: "A rival could win the game on this clue".
  /// Those worth telling apart, the most natural one first. With fewer than two, nothing is studied.
  std::vector<Option> options;
};

}  // namespace popsim
