#include "sim/poker/view.h"

namespace popsim::poker {

double View::chance_of_a_title(Seat of) const {
  const Recall seen = recall();
  return seen.chance_before(of, seen.reserve[of] * table_.clock().at_the_end);
}

double View::chance_it_fits() const {
  return table_.hand.allowed.has(table_.turn.kind)
             ? 1
             : rules().chance_of_allowing(table_.seating.player[rival()]);
}

MoveList<Move> View::moves() const {
  MoveList<Move> moves;
  switch (decision_) {
    case Decision::topic:
      for (const Topic topic : open_topics()) moves.add(NameTopic{topic});
      break;
    case Decision::bluff:
      for (const bool bluffs : {false, true}) moves.add(Bluff{bluffs});
      break;
    case Decision::refill:
      for (const Use use : {Use::think_on, Use::guess}) moves.add(UseHazyTitle{use});
      if (refills(seat_) > 0) moves.add(UseHazyTitle{Use::refill});
      break;
    case Decision::call:
      for (const bool calls : {false, true}) moves.add(Call{calls});
      break;
  }
  return moves;
}

}  // namespace popsim::poker
