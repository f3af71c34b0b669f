#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/chef/nouns.h"

namespace popsim::chef {

/// The distinct sets among one flavor's cards that sum to a total. A long row can have millions, so
/// they are counted and ranked without being listed.
class MatchingSets {
 public:
  MatchingSets(Cards cards, int total);

  [[nodiscard]] int size() const { return ways_[highest_][total_]; }

  /// Sets with higher cards come first.
  [[nodiscard]] Cards operator[](int rank) const;

  /// The set with the most cards; among those, the one with the highest card, then the next highest.
  [[nodiscard]] Cards largest() const;

 private:
  [[nodiscard]] int most_usable(int kernels, int sum) const {
    return std::min(cards_.with(kernels), sum / kernels);
  }

  Cards cards_;
  int total_;
  int highest_;
  // By [k][sum], using only cards of up to k kernels: how many sets there are, and the largest's size.
  // The partitions of 160 into parts of up to 8 number under 2³¹.
  std::array<std::array<std::int32_t, max_total + 1>, max_kernels + 1> ways_;
  std::array<std::array<std::int16_t, max_total + 1>, max_kernels + 1> most_cards_;
};

/// What a flavor's cards can collect without a thought.
struct Match {
  Cards only_set;        ///< Empty if there is no set, or if the match is open.
  bool is_open = false;  ///< There may be several sets: ask MatchingSets.
};

/// Every match of up to six cards of up to four kernels. It is the same for all settings.
class MatchTable {
 public:
  static const MatchTable& instance();

  [[nodiscard]] Match find(Cards cards, int total) const {
    if (!fits(cards)) return {{}, total > 0};
    const std::uint64_t entry = entries_[total][hand_numbers_[nibbles(cards)]];
    return {{entry & ~open_bit, 0}, (entry & open_bit) != 0};
  }

  /// Whether an open match of these cards is known to have several sets.
  [[nodiscard]] bool surely_has_several(Cards cards) const {
    return fits(cards) && hand_numbers_[nibbles(cards)] != 0;
  }

 private:
  static constexpr int most_cards = 6;
  static constexpr int hands = 211;  // 210 that are listed, and number 0 for all the others
  static constexpr std::uint64_t open_bit = std::uint64_t{1} << 63U;

  static constexpr bool fits(Cards cards) {
    return (cards.high | (cards.low & ~0x000F'000F'000F'000FULL)) == 0;
  }

  /// Gathers four counts below 16 into one index.
  static constexpr unsigned nibbles(Cards cards) {
    return static_cast<unsigned>((cards.low * 0x0001'0010'0100'1000) >> 48U);
  }

  MatchTable();

  std::array<std::uint8_t, 1U << 16U> hand_numbers_{};
  std::array<std::array<std::uint64_t, hands>, max_total + 1> entries_{};  ///< Cards::low, or open_bit.
};

}  // namespace popsim::chef
