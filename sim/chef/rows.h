#pragma once

// Two forms of a player's row, and the draw pile that fills them. The rules work on either.

#include <algorithm>
#include <array>
#include <span>

#include "sim/chef/nouns.h"

namespace popsim::chef {

/// A row of any deck.
class CountedRow {
 public:
  [[nodiscard]] Cards cards(Flavor flavor) const { return by_flavor_[flavor]; }
  [[nodiscard]] Cards all() const { return all_; }
  [[nodiscard]] int size() const { return all_.size(); }

  void add(Card card) {
    by_flavor_[flavor_of(card)] += Cards::of(kernels_of(card));
    all_ += Cards::of(kernels_of(card));
  }
  void remove(Flavor flavor, Cards set) {
    by_flavor_[flavor] -= set;
    all_ -= set;
  }

 private:
  ByFlavor<Cards> by_flavor_{};
  Cards all_;
};

/// A row in one word, for decks of up to 4 flavors, 4 kernels and 15 copies of a card. It is laid out
/// like Cards::low, but each 16-bit count is split into a nibble for each flavor:
///
///     [ 4 kernels: f3 f2 f1 f0 | 3 kernels: f3 f2 f1 f0 | 2 kernels: ... | 1 kernel: f3 f2 f1 f0 ]
class PackedRow {
 public:
  static constexpr int most_cards = 4 * 4 * 15;

  static constexpr bool can_hold(const ByFlavor<Cards>& deck) {
    for (const Flavor flavor : First<Flavor>(max_flavors)) {
      const std::uint64_t room = index(flavor) < 4 ? first_flavor : 0;
      if ((deck[flavor].high | (deck[flavor].low & ~room)) != 0) return false;
    }
    return true;
  }
  static constexpr std::uint64_t word_of(Card card) {
    return Cards::of(kernels_of(card)).low << shift_of(flavor_of(card));
  }

  [[nodiscard]] Cards cards(Flavor flavor) const { return {(word_ >> shift_of(flavor)) & first_flavor, 0}; }
  [[nodiscard]] Cards all() const { return {(pairs() + (pairs() >> 8U)) & 0x00FF'00FF'00FF'00FF, 0}; }
  [[nodiscard]] int size() const { return static_cast<int>((pairs() * 0x0101'0101'0101'0101) >> 56U); }

  void add(std::uint64_t cards_word) { word_ += cards_word; }
  void remove(Flavor flavor, Cards set) { word_ -= set.low << shift_of(flavor); }

 private:
  static constexpr std::uint64_t first_flavor = 0x000F'000F'000F'000F;
  static constexpr unsigned shift_of(Flavor flavor) { return 4 * static_cast<unsigned>(flavor); }

  /// Neighboring nibbles, added into bytes.
  [[nodiscard]] std::uint64_t pairs() const {
    constexpr std::uint64_t even = 0x0F0F'0F0F'0F0F'0F0F;
    return (word_ & even) + ((word_ >> 4U) & even);
  }

  std::uint64_t word_ = 0;
};

template <class Row>
class DrawPile {
  static constexpr bool is_packed = std::is_same_v<Row, PackedRow>;

 public:
  /// Starts with `size` cards, which `arrange` puts in order, the top one first.
  void stack(int size, const auto& arrange) {
    top_ = 0;
    size_ = size;
    arrange(std::span(order_.data(), size));
    if constexpr (is_packed) {
      static constexpr auto words = [] {
        std::array<std::uint64_t, std::size_t{4} * max_kernels> table{};
        for (const Card card : First<Card>(table.size())) table[index(card)] = PackedRow::word_of(card);
        return table;
      }();
      std::uint64_t sum = sums_[0] = 0;
      for (int at = 0; at < size; ++at) sums_[at + 1] = sum += words[index(order_[at])];
    }
  }

  [[nodiscard]] int size() const { return size_ - top_; }
  [[nodiscard]] std::span<const Card> cards() const { return {order_.data() + top_, order_.data() + size_}; }

  /// Moves `count` cards to a row, or as many as are left, and returns them.
  std::span<const Card> deal(int count, Row& row) {
    const int from = top_;
    top_ = std::min(from + count, size_);
    const std::span<const Card> dealt(order_.data() + from, top_ - from);
    if constexpr (is_packed) {
      row.add(sums_[top_] - sums_[from]);
    } else {
      for (const Card card : dealt) row.add(card);
    }
    return dealt;
  }

 private:
  int top_ = 0;
  int size_ = 0;
  // Left unset beyond the deck's size, since clearing them would cost as much as several shakes.
  std::array<Card, is_packed ? PackedRow::most_cards : max_cards> order_;
  std::array<std::uint64_t, is_packed ? PackedRow::most_cards + 1 : 0>
      sums_;  ///< Of the cards above each place.
};

}  // namespace popsim::chef
