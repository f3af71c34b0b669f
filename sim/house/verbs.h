#pragma once

// What a game lets a rule script do and name.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/house/hooks.h"
#include "sim/house/state.h"

namespace popsim::house {

/// A script's call of a verb. The arguments are taken in order, and a bad one throws RunError.
class Call {
 public:
  virtual ~Call() = default;

  /// Whether the next argument is given, and is not nil.
  [[nodiscard]] virtual bool has_more() const = 0;
  virtual Seat seat() = 0;
  virtual int whole(int low, int high) = 0;
  virtual std::string text() = 0;
  // Each of these two takes a list.
  virtual Seats seats() = 0;
  virtual std::vector<int> wholes(int low, int high) = 0;

  /// The position of a word among those of the noun with this name.
  virtual int word(std::string_view noun) = 0;
  /// The same among other words. `what` names one in an error.
  virtual int one_of(const std::vector<std::string>& known, std::string_view what) = 0;

  /// The name of a place, and then a seat if each has one.
  virtual Spot place() = 0;
  [[nodiscard]] virtual int count(Spot spot, int piece) const = 0;
  /// Moves that piece, or else the place's next, and tells a replay. Returns the piece, if it was there.
  virtual std::optional<int> move(Spot from, Spot to, std::optional<int> piece) = 0;

  /// The rule's own stream, which leaves the game's luck as it is.
  virtual Random& luck() = 0;

  /// Takes what the verb returns. By default that is whether it did anything.
  virtual Sink& result() = 0;

  /// Counts the verb as having done something. `tell` gives the sentence for a replay, and may use name().
  void did(const auto& tell) {
    if (count_use()) say(tell());
  }
  /// Says that the next step will erase what the verb does. The run stops at the verb's line, unless the
  /// script's function also makes an offer, or uses a verb that says `uses_pieces`.
  virtual void is_in_vain(std::string_view cause) = 0;
  virtual void uses_pieces() = 0;

  [[nodiscard]] virtual const std::string& name(Seat seat) const = 0;

  /// Stops the run, at the script's line.
  [[noreturn]] virtual void refuse(std::string_view cause) const = 0;

 private:
  /// Returns whether the game is being told.
  virtual bool count_use() = 0;
  virtual void say(const std::string& sentence) = 0;
};

inline constexpr int most_at_once = 10'000;

/// Of points or chips, which may be taken away too.
inline int take_amount(Call& call) { return call.whole(-most_at_once, most_at_once); }

/// For a replay: "Mia gains 2 points."
[[nodiscard]] std::string gain_or_loss(const std::string& name, int change, std::string_view thing);

/// Counts a change in how many a seat has of a thing, unless it is 0.
inline void note_gain(Call& call, Seat seat, int change, std::string_view thing) {
  if (change != 0) call.did([&] { return gain_or_loss(call.name(seat), change, thing); });
}

/// The verb that gives the next seat that is still in.
template <class GameState>
void left_of(GameState& state, Call& call) {
  write_value(call.result(), state.house.next_in(state.seating, call.seat()));
}

/// A time at which a verb is refused: it has nothing to act on, or the next step would erase its effect.
template <class GameState>
struct WrongTime {
  bool (*is_now)(const GameState& state);
  std::string_view cause;  ///< With the moment to use.
};

/// A function of `game`, or with the game's Settings for its state, one for the top of a script.
template <class GameState>
struct Verb {
  std::string_view name;
  std::string_view parameters;
  std::string_view help;
  void (*use)(GameState& state, Call& call);
  bool only_reads = false;  ///< Then a question may call it too.
  std::span<const WrongTime<GameState>> wrong_times{};
};

/// A kind of thing that scripts name by words: a card, a tile.
template <class GameState, class Rules>
struct Noun {
  std::string_view name;
  std::string_view help;  ///< Which of them a choice of this noun offers.

  /// At most 64. If they have ranks, the highest comes first.
  std::vector<std::string> (*words)(const Rules& rules);

  /// Those that a seat can choose among now. Null if the noun serves only as an argument.
  Answers (*offered)(const GameState& state, Seat seat) = nullptr;
};

/// Where the game keeps pieces, which are the things of its first noun and go by their words' positions.
template <class GameState>
struct Place {
  std::string_view name;
  std::string_view help;
  bool is_of_a_seat = false;
  int (*count)(const GameState& state, Seat seat, int piece);
  void (*add)(GameState& state, Seat seat, int piece, int change);  ///< The change is 1 or -1.
  std::optional<int> (*top)(const GameState& state) = nullptr;  ///< Of a face-down pile, unless it is empty.
  std::span<const WrongTime<GameState>> wrong_times{};
};

}  // namespace popsim::house
