#pragma once

// The rules of Chef Pop-de-Pop. A change here must be made in kernel-inl.h too, which plays `greedy` tables.

#include "sim/chef/events.h"
#include "sim/chef/view.h"
#include "sim/play/observers.h"

namespace popsim::chef {

template <class Row, class AnyLuck, class Players, class Observer>
class Play {
 public:
  Play(Table<Row>& table, AnyLuck& luck, Players& players, Observer& observer)
      : table_(table), rules_(*table.rules), luck_(luck), players_(players), observer_(observer) {}

  Ending from_the_deal() {
    table_.draw_pile.stack(static_cast<int>(rules_.cards.size()),
                           [&](std::span<Card> order) { luck_.shuffle(order); });
    refill_rows();
    report(Standing{});
    return to_the_end();
  }

  /// Asks the pending decision again, and goes on from there.
  Ending from_the_pending_decision() {
    luck_.begin_shake(table_.shakes);
    const Pending pending = table_.pending;
    if (pending.decision == Decision::victim) steal();
    if (pending.decision == Decision::card) steal_from(pending.victim);
    if (pending.decision != Decision::set) count_up_the_corn();
    choose_open_sets();
    end_round();
    return to_the_end();
  }

 private:
  Ending to_the_end() {
    while (!table_.is_over() && table_.shakes < rules_.max_shakes) play_round();
    return table_.ending();
  }

  void play_round() {
    luck_.begin_shake(++table_.shakes);
    const Action action = luck_.action();
    report(Shook{action});
    if (action == Action::pop) {
      collect_rows(luck_.race_winners());
    } else {
      if (action == Action::burnt) take_burnt_card();
      if (action == Action::steal) steal();
      if (action == Action::draw) draw(table_.shaker, 1);
      count_up_the_corn();
      choose_open_sets();
    }
    end_round();
  }

  void end_round() {
    refill_rows();
    if (table_.emptied_in == 0 && table_.draw_pile.size() == 0) table_.emptied_in = table_.shakes;
    table_.shaker = table_.around[index(table_.shaker) + 1];
    report(Standing{});
  }

  void collect_rows(SetOf<Player> winners) {
    ++table_.pops;
    Seats seats;
    table_.seating.seats().for_each(
        [&](Seat seat) { seats.add_if(winners.has(table_.seating.player[seat]), seat); });
    for (const Seat seat : seats) {
      const Cards row = table_.row[seat].all();
      table_.row[seat] = {};
      table_.add_to_pile(seat, row);
      report(WonRace{seat, row});
    }
  }

  void take_burnt_card() {
    const bool any_left = table_.burnt_left > 0;
    if (any_left) {
      ++table_.burnt[table_.shaker];
      table_.score[table_.shaker] -= rules_.burnt_penalty[rules_.scoring];
      if (--table_.burnt_left == 0) table_.burnt_out_in = table_.shakes;
    }
    report(TookBurnt{any_left});
  }

  void steal() {
    const Seats victims = table_.victims();
    if (victims.empty()) return report(FoundNoVictim{});
    const Seat victim =
        victims.several() ? ask<Rob>({Decision::victim, table_.shaker}).victim : victims.front();
    if (index(victim) >= table_.seating.size || !victims.has(victim))
      refuse("a thief robs an opponent who has an unburnt card");
    steal_from(victim);
  }

  void steal_from(Seat victim) {
    const Cards pile = table_.pile[victim];
    const int kernels =
        rules_.steal == Steal::blind ? pile.kernels_at(luck_.blind_pick(pile.size())) : choose_card(victim);
    const Cards card = Cards::of(kernels);
    table_.pile[victim] -= card;
    table_.score[victim] -= card.weighed(rules_.card_points);
    table_.add_to_pile(table_.shaker, card);
    ++table_.steals;
    report(Stole{victim, kernels});
  }

  int choose_card(Seat victim) {
    const Cards pile = table_.pile[victim];
    if (pile.with(pile.highest()) == pile.size()) return pile.highest();
    const int kernels = ask<TakeCard>({Decision::card, table_.shaker, Flavor{}, victim}).kernels;
    if (kernels < 1 || kernels > max_kernels || pile.with(kernels) == 0)
      refuse("a thief takes a card that the victim has");
    return kernels;
  }

  /// Everyone collects the matches that leave no choice, and the others are marked open.
  void count_up_the_corn() {
    table_.totals = luck_.totals();
    table_.open_matches = 0;
    report(CountedCorn{});
    if (rules_.anyone_misses) {
      for (const Seat seat : table_.seating.seats())
        collect_matches(seat, corn_of(luck_.noticed(table_.totals, table_.seating.player[seat])));
    } else {
      const Corn corn = corn_of(table_.totals);
      table_.seating.seats().for_each([&](Seat seat) { collect_matches(seat, corn); });
    }
  }

  void collect_matches(Seat seat, const Corn& corn) {
    report(Noticed{seat, corn.totals});
    const Row before = table_.row[seat];
    const Haul haul = table_.row[seat].take_matches(corn);
    table_.add_to_pile(seat, haul.cards);
    if (!haul.open.empty())
      table_.open_matches |= std::uint64_t{haul.open.bits()} << (max_flavors * index(seat));
    report(Collected<Row>{seat, before});
  }

  /// Players who all choose their sets by one habit bring a table of it, and so are seldom asked.
  [[nodiscard]] Corn corn_of(Totals totals) const {
    if constexpr (requires { players_.matches(); })
      return {players_.matches(), totals, rules_.flavor_count()};
    return {*rules_.matches, totals, rules_.flavor_count()};
  }

  void choose_open_sets() {
    for (; table_.open_matches != 0; table_.open_matches &= table_.open_matches - 1) {
      const int bit = std::countr_zero(table_.open_matches);
      choose_set(static_cast<Seat>(bit / max_flavors), static_cast<Flavor>(bit % max_flavors));
    }
  }

  void choose_set(Seat seat, Flavor flavor) {
    const Row before = table_.row[seat];
    const int total = table_.totals[flavor];
    Cards set;
    if (!rules_.matches->lists(before.cards(flavor))) {
      const MatchingSets sets(before.cards(flavor), total);
      if (sets.size() == 0) return;
      if (sets.size() == 1) set = sets[0];
    }
    if (set.empty()) set = ask<TakeSet>({Decision::set, seat, flavor}).cards;
    if (!before.cards(flavor).contains(set) || set.kernels() != total)
      refuse("a set is of one's own cards, and matches the total exactly");
    table_.row[seat].remove(flavor, set);
    table_.add_to_pile(seat, set);
    report(Collected<Row>{seat, before});
  }

  void refill_rows() {
    const int row_size = rules_.row_size;
    table_.leftward_from(table_.shaker,
                         [&](Seat seat) { draw(seat, std::max(0, row_size - table_.row[seat].size())); });
  }

  void draw(Seat seat, int count) { report(Drew{seat, table_.draw_pile.deal(count, table_.row[seat])}); }

  template <class Answer>
  Answer ask(Pending pending) {
    table_.pending = pending;
    const Move move = players_.decide(View(table_), luck_.decisions());
    if (!std::holds_alternative<Answer>(move)) refuse("the move answers another decision");
    return std::get<Answer>(move);
  }

  [[noreturn]] void refuse(const char* rule) const {
    refuse_move(table_.seating.player[table_.pending.seat], rule);
  }
  void report(const auto& event) { observer_(event, table_); }

  Table<Row>& table_;
  const Rules& rules_;
  AnyLuck& luck_;
  Players& players_;
  Observer& observer_;
};

}  // namespace popsim::chef
