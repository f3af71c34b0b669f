#pragma once

#include <cassert>
#include <cstdint>

#include "sim/seats.h"

namespace popsim::popcorn {

inline constexpr int max_main_cards = 5000;
inline constexpr int max_bonus_cards = 2000;

/// A kind of clue, and of tile.
enum class Clue : std::uint8_t { cast, characters, story, quote };
inline constexpr int clue_count = 4;
using Clues = SetOf<Clue>;
template <class T>
using ByClue = ArrayBy<Clue, T, clue_count>;
inline constexpr Clues all_clues = Clues::first(clue_count);
inline constexpr ByClue<const char*> clue_names = {{"cast", "characters", "story", "quote"}};

/// Positions in the settings' lists of genres and decades.
enum class Genre : std::uint16_t {};
enum class Decade : std::uint16_t {};

/// The two sides of a card. Those of a bonus card are from the '80s and the '90s.
enum class Side : std::uint8_t { eighties, nineties };

enum class Penalty : std::uint8_t { flip_back, extra_tile, none };
enum class BonusDeck : std::uint8_t { off, shuffled, alternate };

/// Some tiles, counted by kind in 16 bits each, with cast in the lowest.
class Tiles {
 public:
  constexpr Tiles() = default;
  static constexpr Tiles of(Clue clue, int count = 1) {
    return Tiles(static_cast<std::uint64_t>(count) << shift_of(clue));
  }

  [[nodiscard]] constexpr int count(Clue clue) const {
    return static_cast<int>((counts_ >> shift_of(clue)) & 0xFFFFU);
  }
  [[nodiscard]] constexpr bool has(Clue clue) const { return count(clue) != 0; }
  [[nodiscard]] constexpr bool empty() const { return counts_ == 0; }
  [[nodiscard]] constexpr int size() const { return static_cast<int>((counts_ * ones) >> 48U); }

  [[nodiscard]] constexpr Clues kinds() const {
    const std::uint64_t held = ((counts_ + 0x7FFF * ones) >> 15U) & ones;
    return Clues(static_cast<unsigned>((held * 0x0001'0002'0004'0008) >> 48U));
  }

  /// The tile of this rank, counting from 0 and from cast.
  [[nodiscard]] constexpr Clue operator[](int rank) const {
    assert(rank < size());
    const Tiles up_to(counts_ * ones);
    return static_cast<Clue>(static_cast<int>(rank >= up_to.count(Clue::cast)) +
                             static_cast<int>(rank >= up_to.count(Clue::characters)) +
                             static_cast<int>(rank >= up_to.count(Clue::story)));
  }

  constexpr Tiles operator+(Tiles other) const { return Tiles(counts_ + other.counts_); }
  bool operator==(const Tiles&) const = default;

  constexpr void move_to(Tiles& other, Clue clue) {
    assert(has(clue));
    counts_ -= of(clue).counts_;
    other.counts_ += of(clue).counts_;
  }

 private:
  static constexpr std::uint64_t ones = 0x0001'0001'0001'0001;
  static constexpr unsigned shift_of(Clue clue) { return 16 * static_cast<unsigned>(clue); }
  constexpr explicit Tiles(std::uint64_t counts) : counts_(counts) {}

  std::uint64_t counts_ = 0;
};

}  // namespace popsim::popcorn
