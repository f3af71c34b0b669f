#pragma once

// What a game lets a rule script do and name.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/chance/chance.h"
#include "sim/house/hooks.h"
#include "sim/play/offer.h"

namespace popsim::house {

/// A script's call of a verb. The arguments are taken in order, and a bad one throws RunError.
class Call {
 public:
  virtual ~Call() = default;

  /// Whether the next argument is given, and is not nil.
  [[nodiscard]] virtual bool has_more() const = 0;
  virtual Seat seat() = 0;
  virtual int whole(int low, int high) = 0;

  /// The position of a word among those of the noun with this name.
  virtual int word(std::string_view noun) = 0;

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

/// The verb that gives the next seat.
template <class GameState>
void left_of(GameState& state, Call& call) {
  write_value(call.result(), state.seating.left_of(call.seat()));
}

/// A time at which a verb is refused: it has nothing to act on, or the next step would erase its effect.
template <class GameState>
struct WrongTime {
  bool (*is_now)(const GameState& state);
  std::string_view cause;  ///< With the moment to use.
};

/// A function of `game`.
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

}  // namespace popsim::house
