#pragma once

// Two forms of a player's row, and the draw pile that fills them. The rules work on either.

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "sim/chef/sets.h"

namespace popsim::chef {

/// The dice's totals, ready to be matched against one row after another.
struct Corn {
  Corn(const MatchTable& match_table, Totals shown, int flavor_count)
      : matches(&match_table),
        totals(shown),
        flavors(flavor_count),
        pages{match_table.page(shown[Flavor{0}]), match_table.page(shown[Flavor{1}]),
              match_table.page(shown[Flavor{2}])} {}

  const MatchTable* matches;
  Totals totals;
  int flavors;
  std::array<MatchTable::Page, 3> pages;  ///< For the flavors of a PackedRow.
};

/// What a row gave up without a thought, and the flavors that may still have a set to choose.
struct Haul {
  Cards cards;
  SetOf<Flavor> open;
};

Haul take_matches_by_flavor(auto& row, const Corn& corn) {
  Haul haul;
  for (const Flavor flavor : First<Flavor>(corn.flavors)) {
    const Match match = corn.matches->find(row.cards(flavor), corn.totals[flavor]);
    row.remove(flavor, match.only_set);
    haul.cards += match.only_set;
    haul.open.add_if(match.is_open, flavor);
  }
  return haul;
}

/// A row of any deck.
class CountedRow {
 public:
  [[nodiscard]] Cards cards(Flavor flavor) const { return by_flavor_[flavor]; }
  [[nodiscard]] Cards all() const { return all_; }
  [[nodiscard]] int size() const { return all_.size(); }

  void remove(Flavor flavor, Cards set) {
    by_flavor_[flavor] -= set;
    all_ -= set;
  }
  void add(Flavor flavor, Cards set) {
    by_flavor_[flavor] += set;
    all_ += set;
  }

  /// Adds the cards that have left a row.
  void add_difference(const CountedRow& before, const CountedRow& after) {
    for (const Flavor flavor : First<Flavor>(max_flavors))
      add(flavor, before.cards(flavor) - after.cards(flavor));
  }
  Haul take_matches(const Corn& corn) { return take_matches_by_flavor(*this, corn); }

 private:
  ByFlavor<Cards> by_flavor_{};
  Cards all_;
};

/// A row in one word, for decks of up to three flavors whose cards fit a Hand each. Rows add as words.
///
///     [ how many cards | the Hand of flavor 2 | of flavor 1 | of flavor 0 ]     16 bits each
class PackedRow {
 public:
  static constexpr int most_flavors = 3;
  static constexpr int most_cards = most_flavors * 4 * 15;

  static constexpr std::uint64_t word_of(Flavor flavor, Cards cards) {
    return static_cast<std::uint64_t>(cards.size()) << 48U | static_cast<std::uint64_t>(hand_of(cards))
                                                                 << (16 * index(flavor));
  }

  [[nodiscard]] Cards cards(Flavor flavor) const { return cards_of(hand(flavor)); }
  [[nodiscard]] Cards all() const {
    // The flavors are added first, with every other nibble left out so that none overflows.
    const auto sum = [](std::uint64_t nibbles) {
      return ((nibbles & 0x0F0F'0F0F'0F0F) * 0x0001'0001'0001'0000) >> 48U;
    };
    const std::uint64_t bytes = sum(word_) | sum(word_ >> 4U) << 16U;  // of 1, 3, 2 and 4 kernels
    return {(bytes & 0x00FF'00FF) | (bytes & 0xFF00'FF00) << 24U, 0};
  }
  [[nodiscard]] int size() const { return static_cast<int>(word_ >> 48U); }

  void add(std::uint64_t cards_word) { word_ += cards_word; }
  void add(Flavor flavor, Cards set) { word_ += word_of(flavor, set); }
  void add_difference(PackedRow before, PackedRow after) { word_ += before.word_ - after.word_; }
  void remove(Flavor flavor, Cards set) { word_ -= word_of(flavor, set); }

  /// Nearly always three look-ups, and no branch that could surprise.
  [[gnu::flatten]] Haul take_matches(const Corn& corn) {
    std::int64_t sets = 0;
    std::uint64_t rest = word_;
    First<Flavor>(most_flavors).for_each([&](Flavor flavor) {
      const MatchTable::Entry entry = corn.matches->entry(corn.pages[index(flavor)], hand(flavor));
      sets += entry[0];
      rest -= entry[1 + index(flavor)];
    });
    if (sets < 0) [[unlikely]] {
      const auto [row, haul] = without_matches(*this, *corn.matches, corn.totals);
      *this = row;
      return haul;
    }
    word_ = rest;
    return {{static_cast<std::uint64_t>(sets), 0}, {}};
  }

 private:
  /// The rare way, out of line and by value so that the usual one keeps its registers.
  [[gnu::noinline]] static std::pair<PackedRow, Haul> without_matches(PackedRow row,
                                                                      const MatchTable& matches,
                                                                      Totals totals) {
    const Haul haul = take_matches_by_flavor(row, Corn(matches, totals, most_flavors));
    return {row, haul};
  }

  [[nodiscard]] Hand hand(Flavor flavor) const { return static_cast<Hand>(word_ >> (16 * index(flavor))); }

  std::uint64_t word_ = 0;
};

int copies_in(const auto& row, Card card) { return row.cards(flavor_of(card)).with(kernels_of(card)); }

/// The card of this rank among those with these kernels, counting from 0 in the order of the flavors.
Card card_among(const auto& row, int kernels, int rank = 0) {
  Flavor flavor{};
  while ((rank -= row.cards(flavor).with(kernels)) >= 0) flavor = static_cast<Flavor>(index(flavor) + 1);
  return card_of(flavor, kernels);
}

/// Of a row that has a card. Among equals, the flavor that comes first in the alphabet is higher.
Card highest_card(const auto& row) { return card_among(row, row.all().highest()); }

/// Adds a card, or takes it away if the change is below 0.
void add_card(auto& row, Card card, int change) {
  const Cards one = Cards::of(kernels_of(card));
  change > 0 ? row.add(flavor_of(card), one) : row.remove(flavor_of(card), one);
}

template <class Row>
void move_card(Card card, Row& from, Row& to) {
  add_card(from, card, -1);
  add_card(to, card, 1);
}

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
        std::array<std::uint64_t, std::size_t{PackedRow::most_flavors} * max_kernels> table{};
        for (const Card card : First<Card>(table.size())) {
          if (const Cards one = Cards::of(kernels_of(card)); fits_a_hand(one))
            table[index(card)] = PackedRow::word_of(flavor_of(card), one);
        }
        return table;
      }();
      std::uint64_t sum = sums_[0] = 0;
#pragma GCC unroll 8
      for (int at = 0; at < size; ++at) sums_[at + 1] = sum += words[index(order_[at])];
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(size_ - top_); }
  [[nodiscard]] std::span<const Card> cards() const { return {order_.data() + top_, order_.data() + size_}; }

  /// Moves `count` cards to a row, or as many as are left, and returns them.
  std::span<const Card> deal(int count, Row& row) {
    const std::ptrdiff_t from = top_;
    top_ = std::min(from + count, size_);
    const std::span<const Card> dealt(order_.data() + from, top_ - from);
    if constexpr (is_packed) {
      row.add(sums_[top_] - sums_[from]);
    } else {
      for (const Card card : dealt) row.add(flavor_of(card), Cards::of(kernels_of(card)));
    }
    return dealt;
  }

  /// Puts a card on the bottom, or takes out the topmost one of its kind.
  void add(Card card, int change) {
    std::vector<Card> rest(cards().begin(), cards().end());
    if (change > 0) {
      rest.push_back(card);
    } else {
      rest.erase(std::ranges::find(rest, card));
    }
    stack(static_cast<int>(rest.size()),
          [&](std::span<Card> order) { std::ranges::copy(rest, order.begin()); });
  }

 private:
  std::ptrdiff_t top_ = 0;
  std::ptrdiff_t size_ = 0;
  // Left unset beyond the deck's size, since clearing them would cost as much as several shakes.
  std::array<Card, is_packed ? PackedRow::most_cards : max_cards> order_;
  std::array<std::uint64_t, is_packed ? PackedRow::most_cards + 1 : 0>
      sums_;  ///< Of the cards above each place.
};

}  // namespace popsim::chef
