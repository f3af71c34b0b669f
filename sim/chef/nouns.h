#pragma once

#include <cassert>
#include <cstdint>
#include <span>

#include "sim/base/seats.h"

namespace popsim::chef {

inline constexpr int max_flavors = 8;
inline constexpr int max_kernels = 8;
inline constexpr int max_dice = 20;
inline constexpr int max_cards = 1000;
inline constexpr int max_total = max_dice * max_kernels;

/// Flavors are numbered in the order of their names, and then come any that house rules add.
enum class Flavor : std::uint8_t {};
template <class T>
using ByFlavor = ArrayBy<Flavor, T, max_flavors>;

/// An icon of the action die. Those that house rules add come after these.
enum class Action : std::uint8_t { pop, burnt, steal, draw, blank };
inline constexpr int max_icons = 16;

enum class Scoring : std::uint8_t { basic, advanced };
enum class Steal : std::uint8_t { blind, choose };

/// An unburnt card: its flavor in bits 3 to 5, and its kernels less one in bits 0 to 2.
enum class Card : std::uint8_t {};

constexpr Card card_of(Flavor flavor, int kernels) {
  return static_cast<Card>(index(flavor) * max_kernels + kernels - 1);
}
constexpr Flavor flavor_of(Card card) { return static_cast<Flavor>(index(card) / max_kernels); }
constexpr int kernels_of(Card card) { return index(card) % max_kernels + 1; }

/// The kernels that dice show, a byte for each flavor. max_total fits a byte, so totals add as one word.
struct Totals {
  std::uint64_t bytes = 0;

  static constexpr Totals of(Flavor flavor, int kernels) {
    return {static_cast<std::uint64_t>(kernels) << (8 * index(flavor))};
  }
  constexpr int operator[](Flavor flavor) const {
    return static_cast<int>((bytes >> (8 * index(flavor))) & 0xFFU);
  }
  constexpr Totals operator+(Totals other) const { return {bytes + other.bytes}; }
  constexpr void forget(Flavor flavor) { bytes &= ~of(flavor, 0xFF).bytes; }
  bool operator==(const Totals&) const = default;
};

/// Some cards, counted by their kernels whatever their flavor. Each count has 16 bits, with 1 to 4
/// kernels in `low` and 5 to 8 in `high`, so a weighted sum is one multiplication: its top 16 bits.
struct Cards {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  static constexpr Cards of(int kernels, int count = 1) {
    assert(kernels >= 1 && kernels <= max_kernels);
    const std::uint64_t field = static_cast<std::uint64_t>(count) << shift_of(kernels);
    return kernels <= 4 ? Cards{field, 0} : Cards{0, field};
  }

  [[nodiscard]] constexpr int with(int kernels) const {
    return static_cast<int>(((kernels <= 4 ? low : high) >> shift_of(kernels)) & 0xFFFFU);
  }
  [[nodiscard]] constexpr bool empty() const { return (low | high) == 0; }
  [[nodiscard]] constexpr int size() const { return points(Scoring::basic); }
  [[nodiscard]] constexpr int kernels() const { return points(Scoring::advanced); }
  [[nodiscard]] constexpr int points(Scoring scoring) const { return weighed(weights_under(scoring)); }

  /// What each card scores, in the reverse order of the counts.
  struct Weights {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
  };
  static constexpr Weights weights_under(Scoring scoring) {
    return scoring == Scoring::basic ? Weights{0x0001'0001'0001'0001, 0x0001'0001'0001'0001}
                                     : Weights{0x0001'0002'0003'0004, 0x0005'0006'0007'0008};
  }
  [[nodiscard]] constexpr int weighed(Weights weights) const {
    return static_cast<int>((low * weights.low + high * weights.high) >> 48U);
  }

  /// The most kernels on any of them, or 0.
  [[nodiscard]] constexpr int highest() const {
    return (high != 0 ? 64 + static_cast<int>(std::bit_width(high)) + 15
                      : static_cast<int>(std::bit_width(low)) + 15) /
           16;
  }

  /// The kernels on the card of this rank, counting from 0 and from the lowest card.
  [[nodiscard]] constexpr int kernels_at(int rank) const {
    assert(rank < size());
    // A count's top bit is set once the cards up to it outnumber the rank.
    constexpr std::uint64_t ones = 0x0001'0001'0001'0001;
    const std::uint64_t up_to = (low + (0x7FFF - rank)) * ones;
    if ((up_to & 0x8000 * ones) != 0) return 1 + std::countr_zero(up_to & 0x8000 * ones) / 16;
    return 5 + std::countr_zero((high + (up_to >> 48U)) * ones & 0x8000 * ones) / 16;
  }

  [[nodiscard]] constexpr bool contains(Cards part) const {
    for (int kernels = 1; kernels <= max_kernels; ++kernels) {
      if (part.with(kernels) > with(kernels)) return false;
    }
    return true;
  }

  constexpr Cards operator+(Cards other) const { return {low + other.low, high + other.high}; }
  constexpr Cards operator-(Cards other) const { return {low - other.low, high - other.high}; }
  constexpr void operator+=(Cards other) { *this = *this + other; }
  constexpr void operator-=(Cards other) { *this = *this - other; }
  bool operator==(const Cards&) const = default;

 private:
  static constexpr unsigned shift_of(int kernels) { return 16 * (static_cast<unsigned>(kernels - 1) % 4); }
};

constexpr ByFlavor<Cards> by_flavor(std::span<const Card> cards) {
  ByFlavor<Cards> counted{};
  for (const Card card : cards) counted[flavor_of(card)] += Cards::of(kernels_of(card));
  return counted;
}

/// Visits each card, by flavor and then from the fewest kernels up.
constexpr void for_each_card(const ByFlavor<Cards>& cards, const auto& visit) {
  for (const Flavor flavor : First<Flavor>(max_flavors)) {
    for (int kernels = 1; kernels <= cards[flavor].highest(); ++kernels) {
      for (int copy = 0; copy < cards[flavor].with(kernels); ++copy) visit(card_of(flavor, kernels));
    }
  }
}

/// Cards of up to 4 kernels, and up to 15 of each, counted in a nibble apiece. 1 kernel is the lowest.
enum class Hand : std::uint16_t {};

constexpr bool fits_a_hand(Cards cards) {
  return (cards.high | (cards.low & ~0x000F'000F'000F'000FULL)) == 0;
}

constexpr Hand hand_of(Cards cards) {
  assert(fits_a_hand(cards));
  return static_cast<Hand>((cards.low * 0x0001'0010'0100'1000) >> 48U);
}

constexpr Cards cards_of(Hand hand) {
  const auto nibbles = static_cast<std::uint64_t>(hand);
  return {(nibbles | nibbles << 12U | nibbles << 24U | nibbles << 36U) & 0x000F'000F'000F'000F, 0};
}

}  // namespace popsim::chef
