#pragma once

// What the rules of all games do alike. A game's Play derives from Steps, and has `Ending to_the_end()`,
// which plays on from whatever phase the state is in. A new game and a resumed one both enter there.

#include <tuple>

#include "sim/play/decisions.h"
#include "sim/play/ending.h"
#include "sim/play/events.h"

namespace popsim {

/// Stands in for house::Referee when no rule is in force, and compiles to nothing.
struct NoHouse {
  static constexpr bool is_in_force = false;

  constexpr void operator()(const auto&, const auto&) const {}
  template <class Hook>
  static constexpr bool defines() {
    return false;
  }
  static constexpr auto ask(const auto&, auto usual, const auto&...) { return usual; }
  static constexpr auto peek(const auto&, auto usual, const auto&...) { return usual; }
  static constexpr void at(const auto&) {}
  static constexpr bool goes_ahead() { return true; }
  static constexpr void settle_offers() {}
  static constexpr void hold_offers(bool) {}
};

/// An observer that keeps house rules is also what the game consults.
template <class Observer>
constexpr decltype(auto) house_of(Observer& observer) {
  if constexpr (requires { Observer::is_in_force; }) {
    return observer;
  } else {
    return NoHouse{};
  }
}

/// Asks a question about each of some seats, whose usual answer is yes for those in `usual`.
template <class Question>
Seats those_who(auto& house, Seats usual, Seats among, const auto&... details) {
  if (!house.template defines<Question>()) return usual;
  Seats seats;
  for (const Seat seat : among) seats.add_if(house.ask(Question{seat, details...}, usual.has(seat)), seat);
  return seats;
}

/// A view as its player gets it. A game whose pieces a house rule can hide has View::masked().
template <class View>
[[gnu::always_inline]] inline View masked(const View& view) {
  if constexpr (requires { view.masked(); }) return view.masked();
  return view;
}

template <class...>
struct NoAmendments {};

/// `State` has `seating`, and `phase`: the step in progress, of an enum that lists the steps in order.
///
/// `AmendmentsOf` keeps out of the rules whatever only house rules need and one hook can't say. It is an
/// aggregate of references to the state, the luck and the referee, and the only writer of `state.rulings`.
/// Its on(event) hears of an event before the observer does, and the rules call the rest through amend().
template <class View, class State, class Luck, class Players, class Observer,
          template <class...> class AmendmentsOf = NoAmendments>
class Steps {
 protected:
  using House = decltype(house_of(std::declval<Observer&>()));
  using Amendments = AmendmentsOf<State, Luck, std::remove_reference_t<House>>;
  static constexpr bool has_house_rules = std::remove_reference_t<House>::is_in_force;

  Steps(State& state, Luck& luck, Players& players, Observer& observer)
      : state_(state), luck_(luck), players_(players), observer_(observer), house_(house_of(observer)) {}

  /// Moves on to a step, unless a resumed game is already past it. A game that is resumed within a step
  /// enters it anew, so a step that asks for decisions keeps its progress in the state. Whatever a house
  /// rule has offered is settled here, before the step.
  [[gnu::always_inline]] bool reach(decltype(State::phase) step) {
    if (state_.phase > step) return false;
    state_.phase = step;
    house_.settle_offers();
    return true;
  }

  template <class Decision>
  [[gnu::always_inline]] typename Decision::Answer ask(Decision, Seat seat) {
    const View view =
        has_house_rules ? masked(View(state_, {Decision::id, seat})) : View(state_, {Decision::id, seat});
    house_.hold_offers(true);
    if constexpr (requires { &Players::strategy_of; }) {
      if (auto* strategy = players_.strategy_of(view.player())) [[likely]] {
        const typename Decision::Answer answer = Decision::ask(*strategy, view, luck_.decisions());
        house_.hold_offers(false);
        return answer;
      }
    }
    const auto move = players_.decide(view, luck_.decisions());
    house_.hold_offers(false);
    const auto* answer = as_answer_to<Decision>(move);
    if (answer == nullptr) refuse(seat, "the move answers another decision");
    return *answer;
  }

  [[noreturn]] void refuse(Seat seat, const char* rule) const {
    refuse_move(state_.seating.player[seat], rule);
  }

  void report(const auto& event) {
    if constexpr (has_house_rules && requires(Amendments amendments) { amendments.on(event); })
      Amendments{state_, luck_, house_}.on(event);
    observer_(event, state_);
  }

  /// Calls a function of the Amendments. One that returns a value takes the usual value first, and that is
  /// the result if no rule is in force.
  template <class Result, class... Parameters>
  [[gnu::always_inline]] Result amend(Result (Amendments::*step)(Parameters...), const auto&... arguments) {
    if constexpr (has_house_rules) {
      return (Amendments{state_, luck_, house_}.*step)(arguments...);
    } else if constexpr (!std::is_void_v<Result>) {
      return std::get<0>(std::tie(arguments...));
    }
  }

  /// With no rule in force the rulings stay as they start, so the compiler may as well know them.
  [[nodiscard, gnu::always_inline]] const auto& rulings() const {
    static constexpr decltype(State::rulings) none{};
    return has_house_rules ? state_.rulings : none;
  }

  /// All but those whom a house rule has knocked out.
  [[nodiscard, gnu::always_inline]] Seats still_in() const {
    return state_.seating.everyone() - (has_house_rules ? state_.house.out : Seats{});
  }

  State& state_;
  Luck& luck_;
  Players& players_;
  Observer& observer_;
  [[no_unique_address]] House house_;  ///< A house::Referee, or NoHouse.
};

/// Deciders whose functions for each decision the rules call directly, where they are of the game's Strategy.
/// That spares a virtual call and the packing of a Move.
template <class Strategy, class Deciders>
class DirectDeciders : public Deciders {
 public:
  explicit DirectDeciders(const Deciders& deciders) : Deciders(deciders) {
    for (const Player player : First<Player>(max_players))
      strategies_[player] = dynamic_cast<Strategy*>(deciders.of[player]);
  }

  [[nodiscard]] Strategy* strategy_of(Player player) const { return strategies_[player]; }

 private:
  ByPlayer<Strategy*> strategies_{};
};

/// Plays a state to the end of its game.
template <template <class...> class Play, class Luck, class State, class Players, class Observer>
Ending play_on(State& state, Chance chance, Players& players, Observer& observer) {
  Luck luck(*state.rules, chance);
  return Play<State, Luck, Players, Observer>(state, luck, players, observer).to_the_end();
}

/// Plays a copy of a position to the end, unwatched. Its pending decision is asked again.
template <template <class...> class Play, class Luck>
Ending resume_copy(auto state, Chance chance, auto& players) {
  NoObserver no_one;
  return play_on<Play, Luck>(state, chance, players, no_one);
}

}  // namespace popsim
