#pragma once

#include <span>

#include "sim/play/decider.h"
#include "sim/play/sink.h"
#include "sim/popcorn/moves.h"
#include "sim/popcorn/table.h"

namespace popsim::popcorn {

/// What the player who must decide can see: never the movie, anyone's luck, or whether a hunch is right.
class View {
 public:
  View(const Table& table, Pending pending) : table_(table), pending_(pending) {}

  [[nodiscard]] const Rules& rules() const { return *table_.rules; }
  [[nodiscard]] const Seating& seating() const { return table_.seating; }
  [[nodiscard]] Decision decision() const { return pending_.decision; }
  [[nodiscard]] Seat seat() const { return pending_.seat; }
  [[nodiscard]] Player player() const { return seating().player[seat()]; }
  [[nodiscard]] const Traits& traits(Seat of) const { return table_.traits(of); }

  [[nodiscard]] Tiles face_up(Seat of) const { return table_.face_up[of]; }
  [[nodiscard]] Tiles face_down(Seat of) const { return table_.face_down[of]; }
  [[nodiscard]] int rounds_won(Seat of) const { return table_.rounds_won[of]; }
  [[nodiscard]] bool plays_for_the_game(Seat of) const { return table_.tiles_due(of) == rules().win_tiles; }
  [[nodiscard]] Seat reader() const { return table_.reader; }
  [[nodiscard]] Seats listeners() const { return table_.listeners(); }
  [[nodiscard]] Seat listener_left_of(Seat of) const { return table_.listener_left_of(of); }
  [[nodiscard]] int cards_drawn() const { return table_.cards; }

  // Of the card in play, so not when picking its side.
  [[nodiscard]] const CardInPlay& card() const { return table_.card; }
  [[nodiscard]] Genre genre() const { return table_.movie().genre; }
  [[nodiscard]] Decade decade() const { return table_.movie().decade; }
  [[nodiscard]] Clues unread() const { return all_clues - card().read; }
  [[nodiscard]] bool knows() const { return table_.knowing().has(seat()); }
  [[nodiscard]] bool has_hunch() const { return decision() == Decision::shout && !knows(); }

  /// Everyone who could legally guess at a clue.
  [[nodiscard]] Seats may_guess(Clue clue) const { return table_.may_guess(clue); }

  /// The clues at which a listener could legally guess, read or not.
  [[nodiscard]] Clues answerable(Seat by) const {
    return either(card().guessed.has(by), Clues{}, face_up(by).kinds());
  }

  [[nodiscard]] bool swaps_are_open() const { return table_.swaps_are_open(); }
  [[nodiscard]] bool may_swap() const { return table_.swaps_are_open() && table_.has_swap(); }
  [[nodiscard]] MoveList<Move> moves() const;

  /// This position with the boxes, the movie and everyone's luck drawn anew, in agreement with the
  /// genre, the decade, what this player knows, and who was stumped by which clues.
  [[nodiscard]] Table imagine(Random& random) const;

  static std::span<const Field<View>> fields();
  static std::span<const std::string_view> decisions();
  void write(const Move& move, Sink& sink) const;

 private:
  const Table& table_;
  Pending pending_;
};

}  // namespace popsim::popcorn
