#pragma once

#include <array>
#include <optional>
#include <utility>

#include "sim/popcorn/rules.h"

namespace popsim::popcorn {

enum class Box : std::uint8_t { main, bonus };

/// The movie cards. A game sees few of them, so a box is shuffled only as its cards are first drawn.
class Boxes {
 public:
  explicit Boxes(const Rules& rules) { refill(rules); }

  /// For a new game.
  void refill(const Rules& rules) {
    const int all = rules.cards + rules.bonus_cards_in_play();
    const int main = rules.bonus_deck == BonusDeck::alternate ? rules.cards : all;
    boxes_ = {{Range{.first = 0, .end = main, .front = 0}, Range{.first = main, .end = all, .front = main}}};
    for (int card = 0; card < all; ++card) cards_[card] = static_cast<std::uint16_t>(2 * card);
  }

  /// Takes the front card, and returns it to the back, turned over. `side` is the chooser's, if any.
  Showing draw(Box box, std::uint32_t word, std::optional<Side> side) {
    Range& range = boxes_[box];
    std::uint16_t& front = cards_[range.front];
    Showing showing{};
    if (range.passes == 0) [[likely]] {
      const unsigned pick =
          scale_below(word, 2 * (range.end - range.front));  // A card not yet drawn, and a side.
      const int first_side = std::exchange(cards_[range.front + pick / 2], front);
      front = static_cast<std::uint16_t>(first_side + (side ? index(*side) : static_cast<int>(pick % 2)));
      showing = showing_of(front, false);
    } else {
      const int last = front & movie_bits;
      const int movie = side ? (last & ~1) + index(*side) : last ^ 1;
      showing = showing_of(movie, movie == last || front != last);
      if (movie != last) front = static_cast<std::uint16_t>(movie | both_were_seen);
    }
    if (++range.front == range.end) {
      range.front = range.first;
      ++range.passes;
    }
    return showing;
  }

  /// Takes one of some movies, which are marked by their numbers, and of which the box has at least one.
  /// Cards that are yet to be drawn come first, and then sides that are yet to be seen.
  Showing draw_among(Box box, std::uint32_t word, const std::vector<bool>& pile);

  /// The numbers of a box's movies are first_movie to end_movie, without it.
  [[nodiscard]] int first_movie(Box box) const { return 2 * boxes_[box].first; }
  [[nodiscard]] int end_movie(Box box) const { return 2 * boxes_[box].end; }

  /// How many draws bring a new box to the same state: further passes add nothing to what was seen.
  [[nodiscard]] int draws_so_far(Box box) const {
    const Range& range = boxes_[box];
    return std::min(range.passes, 3) * (range.end - range.first) + range.front - range.first;
  }

  /// Makes the card last drawn from a box have shown this movie, by trading places with its card.
  void recast_last(Box box, int movie);

  /// Throws RunError unless each card is in its box once.
  void verify() const;

 private:
  // A card has movies 2n and 2n + 1. It is kept as the one that it showed last, or else as the first.
  static constexpr std::uint16_t both_were_seen = 1U << 15U;
  static constexpr std::uint16_t movie_bits = both_were_seen - 1;
  static_assert(2 * (max_main_cards + max_bonus_cards) <= movie_bits);

  struct Range {
    int first = 0;
    int end = 0;
    int front = 0;
    int passes = 0;
  };

  ArrayBy<Box, Range, 2> boxes_;
  std::array<std::uint16_t, max_main_cards + max_bonus_cards> cards_;  ///< Unset beyond the cards in play.
};

}  // namespace popsim::popcorn
