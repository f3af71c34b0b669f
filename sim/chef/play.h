#pragma once

// The rules of Chef Pop-de-Pop. A change here must be made in kernel/ too, which plays `greedy` tables.

#include "sim/chef/amendments.h"
#include "sim/chef/strategy.h"

namespace popsim::chef {

template <class AnyState, class AnyLuck, class Players, class Observer>
class Play : Steps<View, AnyState, AnyLuck, Players, Observer, AmendmentsOf> {
  using Base = Steps<View, AnyState, AnyLuck, Players, Observer, AmendmentsOf>;
  using Base::amend, Base::ask, Base::reach, Base::refuse, Base::report, Base::rulings, Base::still_in,
      Base::state_, Base::luck_, Base::players_, Base::house_;
  using Amendments = Base::Amendments;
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
    if (reach(Phase::final_scores) && state_.finished) report(CountedUp{});
    return state_.ending();
  }

 private:
  void play_round() {
    if (reach(Phase::turn)) house_.at(BeforeShake{});
    if (reach(Phase::shake)) shake();
    if (reach(Phase::actor)) amend(&Amendments::name_the_actor);
    if (state_.action == Action::pop && reach(Phase::race)) race();
    if (state_.action == Action::pop && reach(Phase::after_race)) amend(&Amendments::follow_the_race);
    if (state_.action != Action::pop || rulings().counts_after_a_pop) {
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
    state_.shaker = house_.ask(FirstShaker{}, still_in().front(), still_in());
    refill_rows();
    house_.at(AfterDeal{});
    report(Standing{});
  }

  void shake() {
    luck_.begin_shake(++state_.shakes);
    state_.action = luck_.action();
    state_.actor = state_.shaker;
    report(Shook{state_.action});
    house_.at(AfterShake{});
  }

  void take_action() {
    const Action action = rulings().out.has(state_.actor) ? Action::blank : state_.action;
    if (action == Action::burnt) take_burnt_card(state_.actor);
    if (action == Action::steal) steal(state_.actor);
    if (action == Action::draw) draw_for_the_icon(state_.actor);
    house_.at(AfterAction{});
  }

  void refill_after_the_round() {
    if (!amend(&Amendments::refill_card_by_card, false)) refill_rows();
    house_.at(AfterRound{});
  }

  void pass_the_shaker() {
    check_for_the_end();
    if (state_.phase == Phase::turn)
      state_.shaker = amend(&Amendments::next_shaker, state_.around[index(state_.shaker) + 1]);
    report(Standing{});
  }

  void check_for_the_end() {
    state_.end_round(state_.draw_pile.size());
    state_.finished = house_.ask(IsOver{}, state_.is_over());
    if (state_.finished && !state_.is_over()) state_.end_cause = EndCause::house_rule;
    state_.phase = state_.finished || state_.shakes == rules_.max_shakes ? Phase::end : Phase::turn;
  }

  void race() {
    ++state_.pops;
    const SetOf<Player> fastest = amend(&Amendments::fastest_who_race, luck_.race_winners());
    if (rules_.anyone_waits) [[unlikely]]
      state_.waited_ms += rules_.wait_ms(fastest);
    const Seats winners = amend(&Amendments::race_winners, seats_of(fastest));
    for (const Seat seat : winners) collect_row(seat, winners.several());
    house_.at(AfterRace{winners});
  }

  [[nodiscard]] Seats seats_of(SetOf<Player> players) const {
    Seats seats;
    state_.seating.seats().for_each(
        [&](Seat seat) { seats.add_if(players.has(state_.seating.player[seat]), seat); });
    return seats;
  }

  void collect_row(Seat seat, bool is_tied) {
    const Row rest = amend(&Amendments::rest_of_the_row, Row{}, seat);
    const Cards won = std::exchange(state_.row[seat], rest).all() - rest.all();
    state_.add_to_pile(seat, won);
    report(WonRace{seat, won, is_tied});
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
    if (!amend(&Amendments::allows_the_steal, true, thief)) return;
    if (!state_.victim) state_.victim = choose_victim(thief);
    const std::optional<Seat> victim = state_.victim;
    if (!victim) report(FoundNoVictim{});
    while (victim && !state_.pile[*victim].empty()) {
      steal_from(*victim, thief);
      if (rulings().cards_to_steal == 0) break;
    }
    state_.victim.reset();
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
    const bool picks = rulings().thief_picks.value_or(rules_.steal == Steal::choose);
    const int rank = picks ? 0 : blind_pick(pile.size());
    const int kernels = picks ? choose_card(victim, thief) : pile.kernels_at(rank);
    state_.take_from_pile(victim, Cards::of(kernels));
    state_.add_to_pile(thief, Cards::of(kernels));
    ++state_.steals;
    report(Stole{victim, kernels, rank});
    house_.at(AfterSteal{thief, victim, rulings().last_stolen});
  }

  [[nodiscard]] int blind_pick(int cards) const {
    const int earlier = rulings().cards_stolen;
    return earlier == 0 ? luck_.blind_pick(cards) : luck_.further_blind_pick(earlier, cards);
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
    if (!rulings().has_totals) state_.totals = luck_.totals();
    state_.open_matches = 0;
    report(CountedCorn{});
    if (amend(&Amendments::pool_the_cards, false)) return;
    if (!rules_.who_misses.empty() || !rulings().out.empty() || house_.template defines<MayCollect>()) {
      for (const Seat seat : state_.seating.seats()) collect_matches(seat, corn_of(totals_for(seat)));
    } else {
      const Corn corn = corn_of(state_.totals);
      state_.seating.seats().for_each([&](Seat seat) { collect_matches(seat, corn); });
    }
  }

  /// Without the flavors that a player overlooks, or may not collect.
  Totals totals_for(Seat seat) {
    const Totals totals = luck_.noticed(state_.totals, state_.seating.player[seat]);
    report(Noticed{seat, totals});
    return amend(&Amendments::collectable, totals, seat);
  }

  void collect_matches(Seat seat, const Corn& corn) {
    const Row before = state_.row[seat];
    const Haul haul = state_.row[seat].take_matches(corn);
    state_.add_to_pile(seat, haul.cards);
    if (!haul.open.empty())
      state_.open_matches |= std::uint64_t{haul.open.bits()} << (max_flavors * index(seat));
    report(Collected<Row>{seat, before});
  }

  /// Players who all choose their sets by one habit bring a table of it, and so are seldom asked.
  [[nodiscard]] Corn corn_of(Totals totals) const {
    if constexpr (requires { players_.matches(); })
      return {players_.matches(), totals, rules_.flavor_count()};
    return {*rules_.matches, totals, rules_.flavor_count()};
  }

  void choose_open_sets() {
    for (; state_.open_matches != 0; state_.open_matches ^= std::uint64_t{1} << state_.open_match())
      choose_set(state_.open_seat(), state_.open_flavor());
    amend(&Amendments::announce_the_hauls);
  }

  void choose_set(Seat seat, Flavor flavor) {
    const Row before = state_.row[seat];
    const Cards usable = amend(&Amendments::usable_cards, before.cards(flavor), seat, flavor);
    if (usable.empty()) return;
    const int total = rulings().is_pooled ? rulings().sum : state_.totals[flavor];
    Cards set;
    if (rulings().is_pooled || !rules_.matches->lists(usable)) {
      const MatchingSets sets(usable, total);
      if (sets.size() == 0) return;
      if (sets.size() == 1) set = sets[0];
    }
    if (set.empty()) set = ask(ChooseSet{}, seat).cards;
    if (!usable.contains(set) || set.kernels() != total)
      refuse(seat, "a set is of one's own cards, and matches the total exactly");
    if (amend(&Amendments::collect_from_the_pool, false, seat, flavor, set)) return;
    state_.row[seat].remove(flavor, set);
    state_.add_to_pile(seat, set);
    report(Collected<Row>{seat, before});
  }

  void refill_rows() {
    state_.leftward_from(state_.shaker, [&](Seat seat) {
      amend(&Amendments::size_the_row, seat);
      const int count = std::max(0, state_.row_size[seat] - state_.row[seat].size());
      report(Drew{seat, state_.draw_pile.deal(count, state_.row[seat])});
    });
  }

  const Rules& rules_;
};

}  // namespace popsim::chef
