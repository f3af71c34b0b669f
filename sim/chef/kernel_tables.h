#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/chef/rules.h"

namespace popsim::chef {

/// What the vector kernel looks up, all in 32-bit words. kernel-inl.h explains their layouts.
struct KernelTables {
  static constexpr int most_flavors = 4;
  /// The kernel gives up on a game that outgrows either of these, and the scalar engine plays it.
  static constexpr int longest_row = 15;
  static constexpr int most_shakes = 1024;

  static constexpr int haul_size_shift = 16;
  static constexpr int haul_points_shift = 20;

  struct Hauls {
    int page_size = 0;
    int whole_hand_page = 0;  ///< The page after the highest total's, where the set is the whole hand.
    std::vector<std::int32_t> entries;  ///< By total × page_size + Hand. Page 0 has no sets.
  };

  /// Whether the kernel can play by these rules.
  [[nodiscard]] static bool covers(const Rules& rules);

  KernelTables(const Rules& rules, MatchTable::Habit habit);

  /// Writes a game's shuffled deck, two words to a card and `stride` words apart. It takes one lane at a
  /// time, since AVX2 can't scatter.
  void shuffle(Chance chance, std::int32_t* words, std::size_t stride) const;

  std::vector<std::uint64_t> cards;  ///< The deck in order, each card as a row of that card alone.
  std::shared_ptr<const Hauls> hauls;

  // A shake has either totals or a race, so one Lottery has the columns of both, the totals' first.
  std::vector<std::int32_t> thresholds;
  std::vector<std::int32_t> prizes;  ///< Two to a column.
  int first_race_column = 0;
};

}  // namespace popsim::chef
