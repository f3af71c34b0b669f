#include "sim/popcorn/boxes.h"

#include <bitset>
#include <span>

#include "sim/play/decider.h"

namespace popsim::popcorn {

void Boxes::recast_last(Box box, int movie) {
  const Range& range = boxes_[box];
  const std::span cards(cards_.data() + range.first, cards_.data() + range.end);
  std::uint16_t& last = cards_[(range.front == range.first ? range.end : range.front) - 1];
  std::uint16_t& other =
      *std::ranges::find_if(cards, [&](int card) { return (card & number_bits) == movie / 2; });
  const auto numbers = static_cast<std::uint16_t>((last ^ other) & number_bits);
  last ^= numbers;
  other ^= numbers;

  // It was turned over, so the side that it showed faces the back.
  const int shown = movie % 2;
  const bool both_seen = (last & seen_bit(0)) != 0 && (last & seen_bit(1)) != 0;
  last = static_cast<std::uint16_t>((last & number_bits) | (1 - shown) * side_bit | seen_bit(shown) |
                                    (both_seen ? seen_bit(1 - shown) : 0));
}

void Boxes::verify() const {
  std::bitset<number_bits + 1> found;
  for (const Range& range : boxes_.items) {
    for (int at = range.first; at < range.end; ++at) {
      const int number = cards_[at] & number_bits;
      ensure(number >= range.first && number < range.end && !found[number],
             "no card appears, vanishes or changes its box");
      found[number] = true;
    }
  }
}

}  // namespace popsim::popcorn
