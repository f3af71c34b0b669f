#pragma once

// A hook is a small struct, declared once for the rules, the scripts and the docs:
//
//     struct AfterSteal {
//       Seat seat;
//       Seat victim;
//       static constexpr Moment hook{"after_steal", "seat, victim", "a card has been stolen"};
//       void write(Sink& sink) const { write_value(sink, victim); }
//     };
//
// One with a member `seat` is about that seat: it reaches only the rules that bind the player, and the seat
// is its first argument. `write` gives any other arguments, and may take the game's rules or state before the
// sink.

#include <string_view>
#include <type_traits>

#include "sim/play/fields.h"

namespace popsim::house {

/// The rules ask a question with their usual answer, which is a bool, an int, a double or a Seat.
template <class Type>
struct Question {
  using Answer = Type;

  std::string_view name;
  std::string_view parameters;  ///< Those between `game` and `usual`.
  std::string_view help;
};

/// The rules announce a moment, at which a script may act.
struct Moment {
  using Answer = void;

  std::string_view name;
  std::string_view parameters;  ///< Those after `game`.
  std::string_view help;
};

/// A moment before a move takes effect, at which a script may cancel it. The rules keep the move in the
/// state, reach() the next step, and make the move if Referee::goes_ahead().
struct Proposal : Moment {
  constexpr Proposal(std::string_view its_name, std::string_view its_parameters, std::string_view its_help)
      : Moment{its_name, its_parameters, its_help} {}
};

template <class Hook>
using AnswerTo = typename decltype(Hook::hook)::Answer;

// The hooks of every game.

struct IsOver {
  static constexpr Question<bool> hook{"is_over", "", "whether the game ends now"};
};
struct Wins {
  Seat seat;
  static constexpr Question<bool> hook{
      "wins", "seat", "whether a player wins, and so their team; if no one does, the best score still wins"};
};
struct TieBreak {
  Seat seat;
  static constexpr Question<double> hook{
      "tie_break", "seat",
      "usually 0; among those who tie the highest wins, and a team adds its members' up"};
};
struct AtStart {
  static constexpr Moment hook{"at_start", "", "before the deal"};
};
struct AtEnd {
  static constexpr Moment hook{"at_end", "", "the game is over, and the winner is yet to be named"};
};

template <class... All>
struct AllHooks {
  static_assert(sizeof...(All) <= 64, "a word has a bit for each hook");

  template <class Hook>
  static constexpr int position_of = [] {
    static_assert((std::is_same_v<Hook, All> || ...), "the game's list lacks this hook");
    int position = 0;
    static_cast<void>(((!std::is_same_v<Hook, All> && ++position > 0) && ...));
    return position;
  }();

  /// Calls `visit` with a value of each type, in order.
  static void for_each(const auto& visit) { (visit(All{}), ...); }
};

/// A game's hooks, in the order in which they come up.
template <class... Own>
using HookList = AllHooks<AtStart, Own..., IsOver, AtEnd, Wins, TieBreak>;

}  // namespace popsim::house
