#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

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

/// Every match of up to eight cards of up to four kernels. It is the same for all settings.
class MatchTable {
 public:
  /// A way to choose among sets that looks at nothing else, and so can be tabulated.
  using Habit = Cards (*)(const MatchingSets& sets);

  /// A match, in the forms that a score pile and a PackedRow can use as they are: first the set as
  /// Cards::low, or `open`, and then as a row of each of three flavors.
  using Entry = std::span<const std::int64_t, 4>;

  /// A sum of entries is negative if any of them is open.
  static constexpr std::int64_t open = -(std::int64_t{1} << 60U);

  /// With no habit, a match that has several sets is left open.
  explicit MatchTable(Habit habit = nullptr);
  MatchTable(const MatchTable&) = delete;
  MatchTable& operator=(const MatchTable&) = delete;
  ~MatchTable() = default;
  static const MatchTable& instance();

  /// The entries for one total.
  using Page = const std::int64_t*;
  [[nodiscard]] Page page(int total) const { return pages_[total]; }
  [[nodiscard]] Entry entry(Page page, Hand hand) const {
    return Entry(page + places_[index(hand)], Entry::extent);
  }

  [[nodiscard]] Match find(Cards cards, int total) const {
    if (!fits_a_hand(cards)) return {{}, total > 0};
    const std::int64_t set = entry(page(total), hand_of(cards))[0];
    return {{static_cast<std::uint64_t>(set & ~open), 0}, set == open};
  }

  /// An open match of cards that are not listed may turn out to have one set, or none.
  [[nodiscard]] bool lists(Cards cards) const {
    return fits_a_hand(cards) && places_[index(hand_of(cards))] != 0;
  }

 private:
  static constexpr int most_cards = 8;

  std::array<std::uint16_t, 1U << 16U> places_{};  ///< A hand's place in a page, or 0 if it is not listed.
  std::array<Page, max_total + 1> pages_{};
  std::vector<std::int64_t> entries_;
};

}  // namespace popsim::chef
