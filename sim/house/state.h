#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/chance/chance.h"
#include "sim/play/offer.h"

namespace popsim::house {

class Scripts;

/// A hook's struct, with its type erased.
struct Event {
  int hook = 0;                          ///< Its position in the game's list.
  std::optional<Seat> seat;              ///< That it is about.
  std::array<std::uint64_t, 2> words{};  ///< The bytes of the hook's struct.
};

/// An offer that is yet to be answered, or a moment that waits behind one.
struct Task {
  int rule = 0;
  std::optional<Event> moment{};

  // Of an offer.
  int number = 0;  ///< Among the game's.
  int choice = 0;
  Seat seat{};
  int habit = 0;
  Answers narrowed{};
  Scale scale{};
  /// If the habit may owe something to a secret: all that it could be, for all that another player knows.
  Answers possible_habits{};
  std::optional<int> answer{};  ///< To a sealed offer, until the others have theirs.

  /// That the answer stands for.
  [[nodiscard]] int value() const { return scale.value(answer.value_or(0)); }
};

/// A place, and the seat that it belongs to if each has one.
struct Spot {
  int place = 0;  ///< The game's own are numbered first, and then those that rules declare.
  Seat seat{};

  bool operator==(const Spot&) const = default;
};

/// A piece in a place that a rule has declared.
struct Placed : Spot {
  int piece = 0;  ///< By the words of the game's first noun.

  bool operator==(const Placed&) const = default;
};

/// All that house rules know of one game. It is copied with the game's state, and is empty with no rule in
/// force. `figures` and `agenda` may hold secrets, so a player reads memory only through write_memory().
struct State {
  [[nodiscard]] bool is_in_force() const { return scripts != nullptr; }

  /// The next seat to the left that is still in, or this one if there is no other.
  [[nodiscard]] Seat next_in(const Seating& seating, Seat seat) const {
    Seat next = seating.left_of(seat);
    while (out.has(next) && next != seat) next = seating.left_of(next);
    return next;
  }

  /// In a declared place.
  [[nodiscard]] int count(Spot spot, int piece) const {
    return static_cast<int>(std::ranges::count(placed, Placed{spot, piece}));
  }

  [[nodiscard]] Answers kinds_in(Spot spot) const {
    Answers kinds;
    for (const Placed& each : placed) {
      if (spot == each) kinds.add(each.piece);
    }
    return kinds;
  }

  // The first two write by rule and then by name, and nothing if no rule is in force.

  /// The seats' values, and the table's as `table`. One that is secret from the viewer is false.
  void write_memory(Seat viewer, Sink& sink) const;
  void write_places(Sink& sink) const;
  void write_out(int seats, Sink& sink) const {
    sink.by_seat(seats, [&](Seat seat) { sink.boolean({}, out.has(seat)); });
  }

  /// Draws anew the memory, the habits and the sealed answers that are secret from the viewer.
  void redraw_secrets(Seat viewer, Random& random);

  Scripts* scripts = nullptr;  ///< This thread's. They keep nothing between calls.
  Seats out{};                 ///< Those who have been knocked out.
  bool is_cooperative = false;
  std::vector<Placed> placed{};

  std::vector<int> figures{};  ///< Laid out by Rule.
  std::vector<Task> agenda{};
  int offers = 0;             ///< Made so far.
  int offers_in_a_row = 0;    ///< Since the game last went on.
  bool holds_offers = false;  ///< While one of the game's own decisions is pending.

  std::optional<int> proposal{};  ///< The hook whose move is yet to take effect.
  bool is_cancelled = false;
  std::optional<Seats> winners{};  ///< Once a rule has finished the game.
  bool has_ended = false;          ///< Once only the final scores are left.
};

}  // namespace popsim::house
