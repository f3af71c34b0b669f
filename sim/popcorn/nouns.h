#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <variant>

#include "sim/base/seats.h"
#include "sim/play/sink.h"

namespace popsim::popcorn {

inline constexpr int max_win_tiles = 12;
inline constexpr int max_tiles_due = 24;  ///< To one player at a deal, whatever the handicaps.
inline constexpr int max_wild_tiles = 15;
inline constexpr int max_swaps_a_card = 100;
inline constexpr int max_main_cards = 5000;
inline constexpr int max_bonus_cards = 2000;

/// A kind of clue, and of tile. Only house rules bring a wild tile, or a swap for a hidden one.
enum class Clue : std::uint8_t { cast, characters, story, quote, wild, hidden };
inline constexpr int clue_count = 4;
using Clues = SetOf<Clue>;
template <class T>
using ByClue = ArrayBy<Clue, T, clue_count>;
inline constexpr Clues all_clues = Clues::first(clue_count);
inline constexpr ArrayBy<Clue, const char*, 6> clue_names = {
    {"cast", "characters", "story", "quote", "wild", "hidden"}};

/// Positions in the settings' lists of genres and decades.
enum class Genre : std::uint16_t {};
enum class Decade : std::uint16_t {};

/// The two sides of a card. Those of a bonus card are from the '80s and the '90s.
enum class Side : std::uint8_t { eighties, nineties };

enum class Penalty : std::uint8_t { flip_back, extra_tile, none };
enum class BonusDeck : std::uint8_t { off, shuffled, alternate };

/// Some tiles, counted by kind in 16 bits each, with cast in the lowest. No count or sum needs more than 12
/// of those, so the word's top 4 bits count the wild tiles.
class Tiles {
 public:
  constexpr Tiles() = default;
  static constexpr Tiles of(Clue clue, int count = 1) {
    return Tiles(static_cast<std::uint64_t>(count) << shift_of(clue));
  }

  [[nodiscard]] constexpr int count(Clue clue) const {
    return static_cast<int>((counts_ >> shift_of(clue)) & 0xFFFU);
  }
  [[nodiscard]] constexpr bool has(Clue clue) const { return count(clue) != 0; }
  [[nodiscard]] constexpr bool empty() const { return counts_ == 0; }
  [[nodiscard]] constexpr int size() const {
    const auto sums = static_cast<unsigned>((counts_ * ones) >> 48U);
    return static_cast<int>((sums & 0xFFFU) + (sums >> 12U));
  }

  /// Without wild.
  [[nodiscard]] constexpr Clues kinds() const {
    return Clues(static_cast<unsigned>((one_of_each() * 0x0001'0002'0004'0008) >> 48U));
  }

  [[nodiscard]] constexpr Clues all_kinds() const {
    Clues all = kinds();
    all.add_if(has(Clue::wild), Clue::wild);
    return all;
  }

  /// The kinds of which there are two or more.
  [[nodiscard]] constexpr Clues doubled_kinds() const { return Tiles(counts_ & ~ones).kinds(); }

  /// The kind of which there are most, the first among equals.
  [[nodiscard]] constexpr Clue commonest() const {
    Clue most{};
    for (const Clue clue : all_kinds()) most = count(clue) > count(most) ? clue : most;
    return most;
  }

  /// The tile of this rank, counting from 0 and from cast.
  [[nodiscard]] constexpr Clue operator[](int rank) const {
    assert(rank < size());
    // A field's top bit is set once the tiles up to that kind outnumber the rank.
    const std::uint64_t reached = (plain() + (0x7FFF - rank)) * ones & 0x8000 * ones;
    return static_cast<Clue>(std::countr_zero(reached) / 16);
  }

  constexpr Tiles operator+(Tiles other) const { return Tiles(counts_ + other.counts_); }
  constexpr Tiles operator-(Tiles other) const { return Tiles(counts_ - other.counts_); }
  bool operator==(const Tiles&) const = default;

  constexpr void move_to(Tiles& other, Clue clue) {
    assert(has(clue));
    counts_ -= of(clue).counts_;
    other.counts_ += of(clue).counts_;
  }

 private:
  friend class Holders;
  friend class TileBag;

  static constexpr std::uint64_t ones = 0x0001'0001'0001'0001;
  static constexpr unsigned shift_of(Clue clue) { return std::min(16 * static_cast<unsigned>(clue), 60U); }
  constexpr explicit Tiles(std::uint64_t counts) : counts_(counts) {}

  [[nodiscard]] constexpr std::uint64_t plain() const { return counts_ & 0xFFF * ones; }
  [[nodiscard]] constexpr std::uint64_t one_of_each() const {
    return ((counts_ + 0x7FF * ones) >> 11U) & ones;
  }

  std::uint64_t counts_ = 0;
};

/// Tiles to be drawn one after another. It keeps running totals, which makes a draw four operations.
class TileBag {
 public:
  constexpr explicit TileBag(Tiles tiles) : full_((tiles.plain() + 0x7FFF) * Tiles::ones), up_to_(full_) {}

  /// Draws the tile that Tiles::operator[] would name among those left, unless that is a wild one.
  constexpr void draw(std::uint64_t rank) { up_to_ -= ((up_to_ - rank * Tiles::ones) >> 15U) & Tiles::ones; }

  [[nodiscard]] constexpr Tiles drawn() const { return Tiles((full_ - up_to_) - ((full_ - up_to_) << 16U)); }

 private:
  std::uint64_t full_;
  std::uint64_t up_to_;  ///< For each kind, 0x7FFF and the tiles of it and of those before it.
};

/// Who has a tile of each kind: a set of seats in each field of a word like Tiles'.
class Holders {
 public:
  constexpr Seats operator[](Clue clue) const {
    return Seats(static_cast<unsigned>(seats_ >> (16 * index(clue))) & 0xFFU);
  }
  constexpr void note(Seat seat, Tiles tiles) {
    seats_ = (seats_ & ~(Tiles::ones << index(seat))) | tiles.one_of_each() << index(seat);
  }
  bool operator==(const Holders&) const = default;

 private:
  std::uint64_t seats_ = 0;
};

struct PickSide {
  Side side;
  bool operator==(const PickSide&) const = default;
};
struct PickClue {
  Clue clue;
  bool operator==(const PickClue&) const = default;
};
struct Swap {
  Clue give;
  Seat with;
  Clue take;
  bool operator==(const Swap&) const = default;

  void write_entries(Sink& sink) const {
    sink.text("give", clue_names[give]);
    sink.integer("with", index(with) + 1);
    sink.text("take", clue_names[take]);
  }
};
inline void write_swap(Sink& sink, Swap swap) {
  sink.open({});
  swap.write_entries(sink);
  sink.close();
}
struct Shout {
  bool aloud;
  bool operator==(const Shout&) const = default;
};
struct TurnUp {
  Clue tile;
  bool operator==(const TurnUp&) const = default;
};
using Move = std::variant<PickSide, PickClue, Swap, Shout, TurnUp>;

}  // namespace popsim::popcorn
