#include "sim/chef/state.h"

#include "sim/play/decider.h"

namespace popsim::chef {

EndCause Tableau::early_end() const {
  if (has_reached_the_target(leaders(score).front())) return EndCause::target_score;
  return rules->time_limit.is_reached_at(milliseconds()) ? EndCause::time_limit : EndCause::none;
}

bool Tableau::ends_a_lap() const {
  if (rulings.out.empty()) return shakes % seating.size == 0;
  Seat next = seating.left_of(shaker);
  while (next != rulings.first_shaker && rulings.out.has(next)) next = seating.left_of(next);
  return next == rulings.first_shaker;
}

template <class AnyRow>
void State<AnyRow>::verify() const {
  ByFlavor<Cards> in_play = chef::by_flavor(draw_pile.cards());
  for (const house::Placed& placed : house.placed) {
    const Card card = rules->card_ranked(placed.piece);
    in_play[flavor_of(card)] += Cards::of(kernels_of(card));
  }
  Cards all;
  int burnt_cards = burnt_left + rulings.burnt_discards;
  for (const Seat seat : seating.seats()) {
    for (const Flavor flavor : rules->all_flavors()) in_play[flavor] += row[seat].cards(flavor);
    all += pile[seat];
    burnt_cards += burnt[seat];
    ensure(!house.is_in_force() || tracked.pile[seat].all() == pile[seat],
           "a score pile has the cards that were put on it");
    ensure(rules->whole_deck().contains(pile[seat]), "a score pile holds cards of the deck");
    ensure(score[seat] == score_under(rules->scoring, seat), "a score is what its pile is worth");
  }
  for (const Flavor flavor : rules->all_flavors()) {
    in_play[flavor] += tracked.discards.cards(flavor);
    all += in_play[flavor];
    for (const Seat seat : seating.seats()) in_play[flavor] += tracked.pile[seat].cards(flavor);
    ensure(rules->deck[flavor].contains(in_play[flavor]), "no card changes its flavor");
  }
  ensure(all == rules->whole_deck(), "no card appears or vanishes");
  ensure(burnt_left >= 0 && burnt_cards == rules->burnt_cards, "no burnt card appears or vanishes");
}

template struct State<PackedRow>;
template struct State<CountedRow>;

}  // namespace popsim::chef
