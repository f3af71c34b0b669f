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

  [[nodiscard]] Seats still_in() const { return state.seating.everyone() - rulings.out; }

  void on(const Shook&) {
    if (state.shakes == 1) {
      rulings.first_shaker = state.shaker;
      rulings.dice_seed = luck.dice_seed();
    }
    state.totals = rulings.shown = luck.totals();
    rulings.has_totals = rulings.dice_are_fresh = true;
    rulings.faces.reset();
    rulings.kept = 0;
    rulings.cards_to_steal = 0;
  }

  void name_the_actor() {
    rulings.dice_are_fresh = false;
    if (state.action != Action::pop && state.action < Action::blank)
      state.actor = house.ask(Actor{}, state.actor, still_in());
  }

  SetOf<Player> fastest_who_race(SetOf<Player> fastest) {
    const Seats racing = those_who<MayRace>(house, still_in(), still_in());
    if (racing == state.seating.everyone()) return fastest;
    SetOf<Player> racers;
    for (const Seat seat : racing) racers.add(state.seating.player[seat]);
    return luck.race_winners_among(racers);
  }

  Seats race_winners(Seats fastest) {
    rulings.fastest = fastest;
    return those_who<WinsRace>(house, fastest, still_in());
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

  void on(const CountedCorn&) {
    state.tracked.haul = {};
    state.tracked.matched = {};
  }

  /// Where a rule says which cards or sums count, one set may take cards from the next. So every match is
  /// left open, and they are made one by one. Returns whether that is so.
  bool pool_the_cards(bool) {
    rulings.is_pooled = house.template defines<SharesRow>() || house.template defines<CountsAs>() ||
                        house.template defines<SumMatches>();
    if (!rulings.is_pooled) return false;
    for (const Seat seat : still_in()) {
      rulings.usable_rows[seat] = Seats(seat);
      for (const Seat owner : still_in() - Seats(seat))
        rulings.usable_rows[seat].add_if(house.peek(SharesRow{seat, owner}, false), owner);
      state.open_matches |= std::uint64_t{SetOf<Flavor>::first(state.rules->flavor_count()).bits()}
                            << (max_flavors * index(seat));
    }
    return true;
  }

  /// What a player can make a set of: nothing, if they overlook the match or may not collect it.
  Cards usable_cards(Cards own, Seat seat, Flavor flavor) {
    if (!rulings.is_pooled) return own;
    if (!rulings.pool.empty()) return rulings.pool;  // The game is resumed at this choice.
    const bool is_in_play = state.totals[flavor] > 0 ||
                            (house.template defines<SumMatches>() && state.rules->is_on_a_die(flavor));
    const Cards pool = is_in_play ? pool_for(seat, flavor) : Cards{};
    rulings.sum = best_sum(seat, flavor, pool);
    if (rulings.sum == 0) return {};
    if (luck.noticed(Totals::of(flavor, 1), state.seating.player[seat]) == Totals{}) {
      house(Noticed{seat, state.totals, SetOf<Flavor>(flavor)}, state);
    } else if (house.ask(MayCollect{seat, flavor}, true)) {
      rulings.pool = pool;
    }
    return rulings.pool;
  }

  /// Of the sums that match, the one whose largest set scores most, and the highest among equals. Or else 0.
  int best_sum(Seat seat, Flavor flavor, Cards pool) {
    const auto total = static_cast<std::uint8_t>(state.totals[flavor]);
    if (!house.template defines<SumMatches>())
      return total > 0 && total <= pool.kernels() && MatchingSets(pool, total).size() > 0 ? total : 0;
    SumMatches best{seat, flavor, 0, total};
    int most_points = 0;
    for (auto sum = static_cast<std::uint8_t>(std::min(pool.kernels(), max_total)); sum > 0; --sum) {
      const SumMatches match{seat, flavor, sum, total};
      if (!(sum == total ? house.ask(match, true) : house.peek(match, false))) continue;
      const MatchingSets sets(pool, sum);
      const int points = sets.size() > 0 ? sets.largest().points(state.rules->scoring) : 0;
      if (points > most_points) best = match;
      most_points = std::max(most_points, points);
    }
    if (best.sum != 0 && best.sum != total) house.ask(best, false);
    return best.sum;
  }

  /// A rule that lets a card in fires only when the card is used, and so is only peeked at here.
  Cards pool_for(Seat seat, Flavor flavor) {
    Cards pool;
    rulings.pool_kinds = 0;
    const auto& kinds = state.rules->kinds;
    std::uint64_t held = 0;  // By position, so that no branch depends on a kind being there.
    for (const Seat owner : rulings.usable_rows[seat]) {
      for (std::size_t at = 0; at < kinds.size(); ++at)
        held |= std::uint64_t{copies_in(state.row[owner], kinds[at]) > 0} << at;
    }
    for (; held != 0; held &= held - 1) {
      const Card card = kinds[std::countr_zero(held)];
      const CountsAs counts{seat, card, flavor};
      if (!(flavor_of(card) == flavor ? house.ask(counts, true) : house.peek(counts, false))) continue;
      for (const Seat owner : rulings.usable_rows[seat])
        pool += Cards::of(kernels_of(card), copies_in(state.row[owner], card));
      rulings.pool_kinds |= std::uint64_t{1} << index(card);
    }
    return pool;
  }

  /// A set is chosen by its kernels. It is made of the flavor's own cards before any others, and from the
  /// player's own row before those to the left.
  bool collect_from_the_pool(bool, Seat seat, Flavor flavor, Cards set) {
    if (!rulings.is_pooled) return false;
    Row taken{};
    for (const bool is_natural : {true, false}) {
      for (const Card card : state.rules->kinds) {
        if ((rulings.pool_kinds >> index(card) & 1U) == 0 || (flavor_of(card) == flavor) != is_natural)
          continue;
        take_copies(CountsAs{seat, card, flavor}, (set - taken.all()).with(kernels_of(card)), taken);
      }
    }
    rulings.pool = {};
    state.tracked.matched[seat].add(flavor);
    state.add_to_pile(seat, set);
    Row before = state.row[seat];
    before.add_difference(taken, Row{});
    on(Collected<Row>{seat, before});
    house(Collected<Row>{seat, before}, state);
    return true;
  }

  void take_copies(CountsAs use, int wanted, Row& taken) {
    state.leftward_from(use.seat, [&](Seat owner) {
      for (; wanted > 0 && rulings.usable_rows[use.seat].has(owner) &&
             copies_in(state.row[owner], use.card) > 0;
           --wanted) {
        if (flavor_of(use.card) != use.flavor) house.ask(use, false);
        if (owner != use.seat && house.ask(SharesRow{use.seat, owner}, false))
          house(Borrowed{use.seat, owner, use.card}, state);
        move_card(use.card, state.row[owner], taken);
      }
    });
  }

  Totals collectable(Totals totals, Seat seat) {
    if (rulings.out.has(seat)) return {};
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
    if (!house.template defines<AfterCount>()) return;
    state.leftward_from(state.shaker, [&](Seat seat) {
      if (!rulings.out.has(seat)) house.at(AfterCount{seat});
    });
  }

  void size_the_row(Seat seat) {
    if (house.template defines<RowSize>() && !rulings.out.has(seat))
      state.row_size[seat] = house.ask(RowSize{seat}, state.traits(seat).row_size, 0, max_cards);
  }

  /// Returns whether a rule has a say in each card. A game may be resumed at any of them.
  bool refill_card_by_card(bool) {
    if (!house.template defines<BeforeDraw>()) return false;
    for (; rulings.rows_refilled < state.seating.size; ++rulings.rows_refilled) {
      const Seat seat = state.around[index(state.shaker) + rulings.rows_refilled];
      const auto lacking = [&] { return std::max(0, state.row_size[seat] - state.row[seat].size()); };
      if (rulings.cards_to_draw == 0) {
        size_the_row(seat);
        rulings.cards_to_draw = lacking();
      }
      while (rulings.cards_to_draw > 0) {
        if (!std::exchange(rulings.draw_is_proposed, true)) house.at(BeforeDraw{seat});
        house.settle_offers();
        rulings.draw_is_proposed = false;
        if (house.goes_ahead() && lacking() > 0)
          house(Drew{seat, state.draw_pile.deal(1, state.row[seat])}, state);
        rulings.cards_to_draw = std::min(rulings.cards_to_draw - 1, lacking());
      }
    }
    rulings.rows_refilled = 0;
    return true;
  }

  Seat next_shaker(Seat) {
    return house.ask(NextShaker{}, state.house.next_in(state.seating, state.shaker), still_in());
  }

  /// A rule may have changed the scores at the end.
  void on(const CountedUp&) { house(Standing{}, state); }
};

}  // namespace popsim::chef
