#pragma once

// Asks the house rules which moves are legal, and keeps their answers in the state for the views.

#include "sim/popcorn/hooks.h"

namespace popsim::popcorn {

/// The clues and the guesses that a card has. An offer may change them at any turn, and only a change counts.
[[gnu::noinline]] void update_limits(State& state, auto& house) {
  const auto update = [&](int& limit, const auto& question, int usual) {
    if (house.peek(question, usual, 0, clue_count) != limit)
      limit = house.ask(question, usual, 0, clue_count);
  };
  Rulings& rulings = state.rulings;
  if (house.template defines<MostClues>()) update(rulings.most_clues, MostClues{}, clue_count);
  if (!house.template defines<GuessesAllowed>()) return;
  Seats spent;
  for (const Seat seat : state.listeners()) {
    update(rulings.guesses_allowed[seat], GuessesAllowed{seat}, 1);
    spent.add_if(rulings.guesses[seat] >= rulings.guesses_allowed[seat], seat);
  }
  state.card.guessed = spent;
}

void rule_on_limits(State& state, auto& house) {
  if (house.template defines<MostClues>() || house.template defines<GuessesAllowed>())
    update_limits(state, house);
}

/// For each listener and unread clue, whether a guess would be legal if that clue came next.
[[gnu::noinline]] void list_overruled_guesses(State& state, auto& house) {
  state.rulings.overruled = {};
  state.rulings.overruled[state.reader] =
      state.answerable(state.reader);  // A rule may let the reader choose.
  if (!house.template defines<MayGuess>()) return;
  for (const Seat seat : state.listeners()) {
    for (const Clue clue : all_clues - state.card.read) {
      const bool usual = state.answerable(seat).has(clue);
      state.rulings.overruled[seat].add_if(house.peek(MayGuess{seat, clue}, usual) != usual, clue);
    }
  }
}

void rule_on_guesses(State& state, auto& house) {
  if (house.template defines<MayGuess>() || house.template defines<Chooser>())
    list_overruled_guesses(state, house);
}

/// As a clue is picked, before the rulings move on to the next.
inline void note_who_sits_out(State& state) {
  state.rulings.sitting_out = {};
  for (const Seat seat : state.listeners()) {
    const Clues usual = state.answerable(seat) - state.card.read;
    state.rulings.sitting_out.add_if(!usual.empty() && state.rulings.overruled[seat] == usual, seat);
  }
}

void rule_on_clues(State& state, auto& house) {
  if (!house.template defines<MayPick>()) return;
  Clues barred;
  for (const Clue clue : all_clues - state.card.read)
    barred.add_if(!house.ask(MayPick{state.card.chooser, clue}, true), clue);
  state.rulings.barred = barred;
}

/// The rules count as stepping in once, however many swaps they overrule.
void rule_on_swaps(State& state, auto& house) {
  if (!house.template defines<MaySwap>()) return;
  const bool usual = state.swaps_are_usually_open();
  Swaps legal;
  std::optional<MaySwap> overruled;
  state.for_each_swap([&](Swap swap) {
    const MaySwap question{state.card.chooser, swap};
    const bool is_legal = state.card.swaps < max_swaps_a_card && house.peek(question, usual);
    if (is_legal) legal.add(swap);
    if (is_legal != usual) overruled = question;
  });
  if (overruled) house.ask(*overruled, usual);
  state.rulings.swaps = legal;
}

}  // namespace popsim::popcorn
