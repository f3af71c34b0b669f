#pragma once

// The rules of Chef Pop-de-Pop. A change here must be made in kernel-inl.h too, which plays `greedy` tables.

#include "sim/chef/decisions.h"
#include "sim/chef/events.h"
#include "sim/chef/hooks.h"
#include "sim/play/steps.h"

namespace popsim::chef {

template <class AnyState, class AnyLuck, class Players, class Observer>
class Play : Steps<View, AnyState, AnyLuck, Players, Observer> {
  using Base = Steps<View, AnyState, AnyLuck, Players, Observer>;
  using Base::ask, Base::reach, Base::refuse, Base::report, Base::state_, Base::luck_, Base::players_,
      Base::house_, Base::has_house_rules;
  using Row = AnyState::Row;

 public:
  Play(AnyState& state, AnyLuck& luck, Players& players, Observer& observer)
      : Base(state, luck, players, observer), rules_(*state.rules) {}

  Ending to_the_end() {
    if (state_.shakes > 0) luck_.begin_shake(state_.shakes);
    if (reach(Phase::shuffle)) shuffle();
    if (reach(Phase::deal)) deal();
    while (state_.phase < Phase::end) play_round();
    if (reach(Phase::end) && state_.finished) house_.at(AtEnd{});
    if (reach(Phase::final_scores) && state_.finished) count_up_the_piles();
    return state_.ending();
  }

 private:
  void play_round() {
    if (reach(Phase::turn)) house_.at(BeforeShake{});
    if (reach(Phase::shake)) shake();
    if (reach(Phase::actor)) name_the_actor();
    if (state_.action == Action::pop && reach(Phase::race)) race();
    if (has_house_rules && state_.action == Action::pop && reach(Phase::after_race))
      state_.counts_after_a_pop = !house_.ask(PopEndsRound{}, true);
    if (state_.action != Action::pop || (has_house_rules && state_.counts_after_a_pop)) {
      if (reach(Phase::action)) take_action();
      if (reach(Phase::count)) count_up_the_corn();
      if (reach(Phase::sets)) choose_open_sets();
    }
    if (reach(Phase::refill)) refill_after_the_round();
    if (reach(Phase::pass)) pass_the_shaker();
  }

  void shuffle() {
    state_.draw_pile.stack(static_cast<int>(rules_.cards.size()),
                           [&](std::span<Card> order) { luck_.shuffle(order); });
    house_.at(AtStart{});
  }

  void deal() {
    state_.shaker = house_.ask(FirstShaker{}, Seat{}, state_.seating.everyone());
    refill_rows();
    house_.at(AfterDeal{});
    report(Standing{});
  }

  void shake() {
    luck_.begin_shake(++state_.shakes);
    state_.action = luck_.action();
    state_.actor = state_.shaker;
    if constexpr (has_house_rules) {
      state_.totals = luck_.totals();
      state_.dice_are_fresh = true;
    }
    report(Shook{state_.action});
    house_.at(AfterShake{});
  }

  void name_the_actor() {
    if constexpr (has_house_rules) state_.dice_are_fresh = false;
    if (state_.action != Action::pop && state_.action != Action::blank)
      state_.actor = house_.ask(Actor{}, state_.actor, state_.seating.everyone());
  }

  void take_action() {
    const Action action = state_.action;
    if (action == Action::burnt) take_burnt_card(state_.actor);
    if (action == Action::steal) steal(state_.actor);
    if (action == Action::draw) draw_for_the_icon(state_.actor);
    house_.at(AfterAction{});
  }

  void refill_after_the_round() {
    refill_rows();
    house_.at(AfterRound{});
  }

  void pass_the_shaker() {
    check_for_the_end();
    if (state_.phase == Phase::turn)
      state_.shaker =
          house_.ask(NextShaker{}, state_.around[index(state_.shaker) + 1], state_.seating.everyone());
    report(Standing{});
  }

  void check_for_the_end() {
    state_.end_round(state_.draw_pile.size());
    state_.finished = house_.ask(IsOver{}, state_.is_over());
    if (has_house_rules && state_.finished && !state_.is_over()) state_.end_cause = EndCause::house_rule;
    state_.phase = state_.finished || state_.shakes == rules_.max_shakes ? Phase::end : Phase::turn;
  }

  void count_up_the_piles() {
    if constexpr (has_house_rules) report(Standing{});
    report(CountedUp{});
  }

  void race() {
    ++state_.pops;
    if (rules_.anyone_waits) [[unlikely]]
      state_.waited_ms += rules_.wait_ms(luck_.race_winners());
    const Seats winners = race_winners();
    for (const Seat seat : winners) collect_row(seat);
    house_.at(AfterRace{winners});
  }

  Seats race_winners() {
    if constexpr (has_house_rules) {
      state_.fastest = seats_of(luck_.race_winners());
      Seats winners;
      for (const Seat seat : state_.seating.seats())
        winners.add_if(house_.ask(WinsRace{seat}, state_.fastest.has(seat)), seat);
      return winners;
    }
    return seats_of(luck_.race_winners());
  }

  [[nodiscard]] Seats seats_of(SetOf<Player> players) const {
    Seats seats;
    state_.seating.seats().for_each(
        [&](Seat seat) { seats.add_if(players.has(state_.seating.player[seat]), seat); });
    return seats;
  }

  void collect_row(Seat seat) {
    const Cards before = state_.row[seat].all();
    if constexpr (has_house_rules) {
      const Row& row = state_.row[seat];
      for (int left = house_.ask(PopCards{seat}, row.size(), 0, row.size()); left > 0; --left)
        state_.collect(seat, highest_card(row));
    } else {
      state_.row[seat] = {};
      state_.add_to_pile(seat, before);
    }
    report(WonRace{seat, before - state_.row[seat].all()});
  }

  void take_burnt_card(Seat seat) {
    if (state_.burnt_left == 0) return report(TookBurnt{false});
    if (!house_.ask(TakesBurnt{seat}, true)) return;
    state_.take_burnt_card(seat);
    report(TookBurnt{true});
    house_.at(AfterBurnt{seat});
  }

  void draw_for_the_icon(Seat seat) {
    const int count = house_.ask(DrawCards{seat}, 1, 0, max_cards);
    if (count > 0) report(Drew{seat, state_.draw_pile.deal(count, state_.row[seat]), true});
  }

  void steal(Seat thief) {
    if (has_house_rules && is_steal_called_off(thief)) return;
    if (!state_.victim) state_.victim = choose_victim(thief);
    const std::optional<Seat> victim = state_.victim;
    if (!victim) report(FoundNoVictim{});
    while (victim && !state_.pile[*victim].empty()) {
      steal_from(*victim, thief);
      if (!has_house_rules || state_.cards_stolen == state_.cards_to_steal) break;
    }
    state_.victim.reset();
    if constexpr (has_house_rules) state_.cards_to_steal = 0;
  }

  /// Asks the house about a steal, unless a resumed game is in the middle of it.
  bool is_steal_called_off(Seat thief) {
    if (state_.cards_to_steal > 0) return false;
    state_.safe = {};
    state_.cards_stolen = 0;
    if (state_.victims().empty()) return false;
    state_.cards_to_steal = house_.ask(StealCards{thief}, 1, 0, max_cards);
    if (state_.cards_to_steal == 0) return true;
    Seats safe;
    for (const Seat seat : state_.victims()) safe.add_if(!house_.ask(MayBeRobbed{seat}, true), seat);
    state_.safe = safe;
    if (!state_.victims().empty())
      state_.thief_picks = house_.ask(PicksLoot{thief}, rules_.steal == Steal::choose);
    return false;
  }

  std::optional<Seat> choose_victim(Seat thief) {
    const Seats victims = state_.victims();
    if (victims.empty()) return std::nullopt;
    const Seat victim = victims.several() ? ask(ChooseVictim{}, thief).victim : victims.front();
    if (index(victim) >= state_.seating.size || !victims.has(victim))
      refuse(thief, "a thief robs an opponent who has an unburnt card, and may be robbed");
    return victim;
  }

  void steal_from(Seat victim, Seat thief) {
    const Cards pile = state_.pile[victim];
    const bool picks = has_house_rules ? state_.thief_picks : rules_.steal == Steal::choose;
    const int rank = picks ? 0 : blind_pick(pile.size());
    const int kernels = picks ? choose_card(victim, thief) : pile.kernels_at(rank);
    state_.take_from_pile(victim, Cards::of(kernels));
    state_.add_to_pile(thief, Cards::of(kernels));
    ++state_.steals;
    if constexpr (has_house_rules) {
      // The ranks of cards with equal kernels are consecutive, so each remainder is as likely.
      const Card card = card_among(state_.pile_cards[victim], kernels, rank % pile.with(kernels));
      move_card(card, state_.pile_cards[victim], state_.pile_cards[thief]);
      ++state_.cards_stolen;
      report(Stole{victim, kernels});
      house_.at(AfterSteal{thief, victim, card});
    } else {
      report(Stole{victim, kernels});
    }
  }

  [[nodiscard]] int blind_pick(int cards) const {
    if constexpr (has_house_rules) {
      if (state_.cards_stolen > 0) return luck_.further_blind_pick(state_.cards_stolen, cards);
    }
    return luck_.blind_pick(cards);
  }

  int choose_card(Seat victim, Seat thief) {
    const Cards pile = state_.pile[victim];
    if (pile.with(pile.highest()) == pile.size()) return pile.highest();
    const int kernels = ask(ChooseCard{}, thief).kernels;
    if (kernels < 1 || kernels > max_kernels || pile.with(kernels) == 0)
      refuse(thief, "a thief takes a card that the victim has");
    return kernels;
  }

  /// Everyone collects the matches that leave no choice, and the others are marked open.
  void count_up_the_corn() {
    if constexpr (has_house_rules) {
      state_.haul = {};
    } else {
      state_.totals = luck_.totals();
    }
    state_.open_matches = 0;
    report(CountedCorn{});
    if (!rules_.who_misses.empty() || house_.template defines<MayCollect>()) {
      for (const Seat seat : state_.seating.seats()) collect_matches(seat, corn_of(totals_for(seat)));
    } else {
      const Corn corn = corn_of(state_.totals);
      state_.seating.seats().for_each([&](Seat seat) { collect_matches(seat, corn); });
    }
  }

  /// Without the flavors that a player overlooks, or may not collect.
  Totals totals_for(Seat seat) {
    Totals totals = luck_.noticed(state_.totals, state_.seating.player[seat]);
    report(Noticed{seat, totals});
    if (!house_.template defines<MayCollect>()) return totals;
    for (const Flavor flavor : rules_.all_flavors()) {
      const bool matches =
          totals[flavor] > 0 && MatchingSets(state_.row[seat].cards(flavor), totals[flavor]).size() > 0;
      if (matches && !house_.ask(MayCollect{seat, flavor}, true)) totals.forget(flavor);
    }
    return totals;
  }

  void collect_matches(Seat seat, const Corn& corn) {
    const Row before = state_.row[seat];
    const Haul haul = state_.row[seat].take_matches(corn);
    state_.add_to_pile(seat, haul.cards);
    if (!haul.open.empty())
      state_.open_matches |= std::uint64_t{haul.open.bits()} << (max_flavors * index(seat));
    note_collected(seat, before);
  }

  void note_collected(Seat seat, const Row& before) {
    if constexpr (has_house_rules) {
      state_.pile_cards[seat].add_difference(before, state_.row[seat]);
      state_.haul[seat].add_difference(before, state_.row[seat]);
    }
    report(Collected<Row>{seat, before});
  }

  /// Players who all choose their sets by one habit bring a table of it, and so are seldom asked.
  [[nodiscard]] Corn corn_of(Totals totals) const {
    if constexpr (requires { players_.matches(); })
      return {players_.matches(), totals, rules_.flavor_count()};
    return {*rules_.matches, totals, rules_.flavor_count()};
  }

  void choose_open_sets() {
    for (; state_.open_matches != 0; state_.open_matches &= state_.open_matches - 1)
      choose_set(state_.open_seat(), state_.open_flavor());
    if (!house_.template defines<AfterCount>()) return;
    for (const Seat seat : std::span(state_.around).subspan(index(state_.shaker), state_.seating.size))
      house_.at(AfterCount{seat});
  }

  void choose_set(Seat seat, Flavor flavor) {
    const Row before = state_.row[seat];
    const int total = state_.totals[flavor];
    Cards set;
    if (!rules_.matches->lists(before.cards(flavor))) {
      const MatchingSets sets(before.cards(flavor), total);
      if (sets.size() == 0) return;
      if (sets.size() == 1) set = sets[0];
    }
    if (set.empty()) set = ask(ChooseSet{}, seat).cards;
    if (!before.cards(flavor).contains(set) || set.kernels() != total)
      refuse(seat, "a set is of one's own cards, and matches the total exactly");
    state_.row[seat].remove(flavor, set);
    state_.add_to_pile(seat, set);
    note_collected(seat, before);
  }

  void refill_rows() {
    state_.leftward_from(state_.shaker, [&](Seat seat) {
      if constexpr (has_house_rules)
        state_.row_size[seat] = house_.ask(RowSize{seat}, state_.traits(seat).row_size, 0, max_cards);
      const int count = std::max(0, state_.row_size[seat] - state_.row[seat].size());
      report(Drew{seat, state_.draw_pile.deal(count, state_.row[seat])});
    });
  }

  const Rules& rules_;
};

}  // namespace popsim::chef
