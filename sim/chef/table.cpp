#include "sim/chef/table.h"

#include "sim/play/decider.h"

namespace popsim::chef {

Tableau::Tableau(const Rules& game_rules, const Seating& players)
    : rules(&game_rules), seating(players), burnt_left(game_rules.burnt_cards) {
  for (const Seat seat : seating.seats()) score[seat] = traits(seat).handicap;
}

Ending Tableau::ending() const {
  const bool finished = is_over();
  const Scoring other_scoring = rules->scoring == Scoring::basic ? Scoring::advanced : Scoring::basic;
  Scores other_scores{};
  for (const Seat seat : seating.seats()) other_scores[seat] = score_under(other_scoring, seat);
  const Seats winners = leaders(score, seating.size);
  const Seats other_winners = leaders(other_scores, seating.size);
  const auto if_finished = [&](bool fact) { return static_cast<int>(finished) & static_cast<int>(fact); };
  return {
      .finished = finished,
      .length = shakes,
      .milliseconds = rules->setup_ms + (shakes - pops) * rules->shake_ms + pops * rules->pop_ms +
                      steals * rules->steal_ms,
      .scores = score,
      .own = {if_finished(ended_by_burnt()), if_finished(winners != other_winners),
              if_finished((winners & other_winners).empty()), pops, steals, rules->burnt_cards - burnt_left},
  };
}

template <class Row>
void Table<Row>::verify() const {
  ByFlavor<Cards> in_play{};
  for (const Card card : draw_pile.cards()) in_play[flavor_of(card)] += Cards::of(kernels_of(card));
  Cards all;
  int burnt_cards = burnt_left;
  for (const Seat seat : seating.seats()) {
    for (const Flavor flavor : rules->all_flavors()) in_play[flavor] += row[seat].cards(flavor);
    all += pile[seat];
    burnt_cards += burnt[seat];
    ensure(rules->whole_deck().contains(pile[seat]), "a score pile holds cards of the deck");
    ensure(score[seat] == score_under(rules->scoring, seat), "a score is what its pile is worth");
  }
  for (const Flavor flavor : rules->all_flavors()) {
    ensure(rules->deck[flavor].contains(in_play[flavor]), "no card changes its flavor");
    all += in_play[flavor];
  }
  ensure(all == rules->whole_deck(), "no card appears or vanishes");
  ensure(burnt_left >= 0 && burnt_cards == rules->burnt_cards, "no burnt card appears or vanishes");
}

template struct Table<PackedRow>;
template struct Table<CountedRow>;

}  // namespace popsim::chef
