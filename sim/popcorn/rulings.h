#pragma once

#include <optional>

#include "sim/popcorn/nouns.h"

namespace popsim::popcorn {

/// Some of the swaps that one chooser could make.
class Swaps {
 public:
  [[nodiscard]] bool empty() const { return bits_ == BySeat<std::uint16_t>{}; }
  [[nodiscard]] bool has(Swap swap) const { return (bits_[swap.with] & bit_of(swap)) != 0; }
  void add(Swap swap) { bits_[swap.with] |= bit_of(swap); }

 private:
  static std::uint16_t bit_of(Swap swap) {
    return static_cast<std::uint16_t>(1U << (clue_count * index(swap.give) + index(swap.take)));
  }

  BySeat<std::uint16_t> bits_{};
};

/// What house rules have made of the card in play. The views read it, since strategies never call a script.
struct Rulings {
  /// Whether a swap of two face-up tiles of different kinds is legal, given that swaps are open.
  [[nodiscard]] bool allows(Swap swap) const { return !swaps || swaps->has(swap); }

  BySeat<int> guesses{};
  BySeat<int> guesses_allowed{{1, 1, 1, 1, 1, 1, 1, 1}};
  int most_clues = clue_count;
  Clues barred{};              ///< Those that the chooser may not pick.
  BySeat<Clues> overruled{};   ///< The clues for which the rules reverse whether a seat could guess.
  Seats sitting_out{};         ///< Those who could have guessed at no clue, when the last was picked.
  std::optional<Swaps> swaps;  ///< The legal ones, if a rule has a say in them.
  BySeat<float> delay_ms{};    ///< Of those who shout at this clue.
};

}  // namespace popsim::popcorn
