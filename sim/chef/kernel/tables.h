#pragma once

#include <string>
#include <vector>

#include "sim/chef/kernel/dealer.h"
#include "sim/play/game.h"

namespace popsim::chef {

/// The numbers that the kernel's loops run to.
struct Shape {
  int players;
  int flavors;
  int portions;  ///< That it takes to refill a row.

  bool operator==(const Shape&) const = default;
};

/// The rulebook's table. Knowing it when compiling saves a sixth of the time, but each such case lengthens
/// the build.
struct UsualShape {
  static constexpr int players = 4;
  static constexpr int flavors = 3;
  static constexpr int portions = 1;
  static constexpr Shape shape = {players, flavors, portions};
};

/// What the vector kernel looks up. cards-inl.h explains the layout of a hand.
struct KernelTables {
  static constexpr int most_flavors = 4;
  static constexpr int most_kernels = 4;
  /// Rows are refilled in portions of up to this many cards.
  static constexpr int largest_portion = 4;

  // The kernel gives up on a game that outgrows any of these, and the scalar engine plays it.
  static constexpr int longest_row = 15;
  static constexpr int most_alike = 7;  ///< Of one row's cards.
  static constexpr int highest_match = 15;
  static constexpr int longest_game = 127;

  /// A set is some cards of 2 to 4 kernels, its core, and as many 1s as make up the total. One order of the
  /// cores gives the largest set for every total. A page has eight of them as bits, the best one highest.
  struct SetPage {
    /// A core's code is the width of its bit, from 1 to 8.
    static constexpr int no_set = 0;
    static constexpr int only_ones = 9;

    std::array<ByteTable, 3> held;  ///< By how many 2s, 3s or 4s a hand has, the cores that they allow.
    ByteTable within;               ///< By the total, the cores that don't pass it.
    ByteTable reaching;             ///< By the total less the hand's 1s, the cores that make up the rest.
    ByteTable low_spared;           ///< By code: LaneTotal's `asked_` less the low byte of the set.
    ByteTable high;                 ///< By code: the high byte of the set.
    int least_total = 0;            ///< That needs this page or a later one.
  };

  /// The key of a setting that the kernel can't play, or else nothing.
  [[nodiscard]] static std::string obstacle(const RunSettings& run, const Rules& rules);

  explicit KernelTables(const Rules& rules);

  std::vector<SetPage> set_pages;
  bool has_higher_totals = false;  ///< Than highest_match.
  /// By a card's position in Rules::kinds, the two bytes that it adds to the hand of each flavor.
  ByFlavor<std::array<ByteTable, 2>> card_bytes{};

  int longest_deal;
  Shape shape{};
  std::vector<Seat> deal_order;  ///< A seat for each portion, twice round the table.

  /// A score of 0, as a byte. A game that takes a score to either end of a byte is given up on too.
  int zero_score;
  bool has_teams;

  // By player.
  ByteTable row_size{};
  ByteTable team{};
  ByteTable first_score{};
  ByteTable first_team_score{};
};

/// What one thread's kernel keeps from batch to batch, so as not to clear it each time.
struct KernelScratch {
  /// A deck, and room to read past its end.
  static constexpr std::size_t deck_room = Urn::most_cards + 17;

  std::array<Plane, deck_room> deck_by_place{};
  std::array<std::array<std::uint8_t, deck_room>, wide_batch> deck_by_game{};
  std::array<BySeat<Plane>, KernelTables::longest_game + 1> standings;  ///< Unset beyond the last round.
};

}  // namespace popsim::chef
