#pragma once

// What house rules add to the steps of play.h. sim/play/steps.h says how the two meet.

#include "sim/chef/events.h"
#include "sim/chef/hooks.h"
#include "sim/play/steps.h"

namespace popsim::chef {

template <class AnyState, class AnyLuck, class House>
struct AmendmentsOf {
  using Row = AnyState::Row;

  AnyState& state;
  AnyLuck& luck;
  House& house;
  Rulings& rulings = state.rulings;

  void on(const Shook&) {
    state.totals = luck.totals();
    rulings.has_totals = rulings.dice_are_fresh = true;
    rulings.cards_to_steal = 0;
  }

  void name_the_actor() {
    rulings.dice_are_fresh = false;
    if (state.action != Action::pop && state.action != Action::blank)
      state.actor = house.ask(Actor{}, state.actor, state.seating.everyone());
  }

  Seats race_winners(Seats fastest) {
    rulings.fastest = fastest;
    return those_who<WinsRace>(house, fastest, state.seating.everyone());
  }

  /// What a POP winner doesn't collect.
  Row rest_of_the_row(Row, Seat seat) {
    Row rest = state.row[seat];
    for (int left = house.ask(PopCards{seat}, rest.size(), 0, rest.size()); left > 0; --left)
      move_card(highest_card(rest), rest, state.tracked.pile[seat]);
    return rest;
  }

  void follow_the_race() { rulings.counts_after_a_pop = !house.ask(PopEndsRound{}, true); }

  /// Settles the terms of a steal, unless a resumed game is in the middle of it.
  bool allows_the_steal(bool, Seat thief) {
    if (rulings.cards_to_steal > 0) return true;
    rulings.safe = {};
    rulings.cards_stolen = 0;
    const Seats victims = state.victims();
    if (victims.empty()) return true;
    rulings.cards_to_steal = house.ask(StealCards{thief}, 1, 0, max_cards);
    if (rulings.cards_to_steal == 0) return false;
    rulings.safe = victims - those_who<MayBeRobbed>(house, victims, victims);
    if (rulings.safe != victims)
      rulings.thief_picks = house.ask(PicksLoot{thief}, state.rules->steal == Steal::choose);
    return true;
  }

  /// The ranks of cards with equal kernels are consecutive, so each remainder is as likely.
  void on(const Stole& event) {
    Row& pile = state.tracked.pile[event.victim];
    rulings.last_stolen = card_among(pile, event.kernels, event.rank % pile.all().with(event.kernels));
    move_card(rulings.last_stolen, pile, state.tracked.pile[state.actor]);
    ++rulings.cards_stolen;
    --rulings.cards_to_steal;
  }

  void on(const CountedCorn&) { state.tracked.haul = {}; }

  Totals collectable(Totals totals, Seat seat) {
    if (!house.template defines<MayCollect>()) return totals;
    for (const Flavor flavor : state.rules->all_flavors()) {
      const bool matches =
          totals[flavor] > 0 && MatchingSets(state.row[seat].cards(flavor), totals[flavor]).size() > 0;
      if (matches && !house.ask(MayCollect{seat, flavor}, true)) totals.forget(flavor);
    }
    return totals;
  }

  void on(const Collected<Row>& event) {
    state.tracked.pile[event.seat].add_difference(event.before, state.row[event.seat]);
    state.tracked.haul[event.seat].add_difference(event.before, state.row[event.seat]);
  }

  void announce_the_hauls() {
    if (house.template defines<AfterCount>())
      state.leftward_from(state.shaker, [&](Seat seat) { house.at(AfterCount{seat}); });
  }

  void size_the_row(Seat seat) {
    if (house.template defines<RowSize>())
      state.row_size[seat] = house.ask(RowSize{seat}, state.traits(seat).row_size, 0, max_cards);
  }

  /// A rule may have changed the scores at the end.
  void on(const CountedUp&) { house(Standing{}, state); }
};

}  // namespace popsim::chef
