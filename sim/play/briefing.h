#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/play/decider.h"

namespace popsim {

/// A decision as a crib sheet or a list of habits would put it. Decisions with the same words are studied
/// together.
template <class Move>
struct Briefing {
  struct Option {
    std::string label;  ///< An order: "block".
    Move move;
  };

  std::string decision;  ///< A noun: "block".
  /// From a few things that the player can see: "A rival could win the game on this clue".
  std::string situation;
  /// Those worth telling apart, the most natural one first. With fewer than two, nothing is studied.
  std::vector<Option> options;
  /// What like situations have in common, so that they can share a line: "You could block".
  std::string gist{};
  /// The order for a legal move that is none of the options, since a learned player may make any.
  std::function<std::string(const Move&)> label_of_other = [](const Move&) { return ""; };
};

[[nodiscard]] Briefing<OfferAnswer> brief_on(const Offer& offer, Seat seat);

}  // namespace popsim
