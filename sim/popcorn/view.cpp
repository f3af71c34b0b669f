#include "sim/popcorn/view.h"

namespace popsim::popcorn {
namespace {

void add_swaps(const View& view, MoveList<Move>& moves) {
  for (const Seat with : view.seating().everyone() - Seats(view.seat())) {
    for (const Clue give : view.face_up(view.seat()).kinds()) {
      for (const Clue take : view.face_up(with).kinds() - Clues(give)) moves.add(Swap{give, with, take});
    }
  }
}

}  // namespace

MoveList<Move> View::moves() const {
  MoveList<Move> moves;
  switch (decision()) {
    case Decision::side:
      for (const Side side : {Side::eighties, Side::nineties}) moves.add(PickSide{side});
      break;
    case Decision::clue:
      for (const Clue clue : unread()) moves.add(PickClue{clue});
      if (table_.swaps_are_open()) add_swaps(*this, moves);
      break;
    case Decision::shout:
      for (const bool aloud : {false, true}) moves.add(Shout{aloud});
      break;
    case Decision::turn_up:
      for (const Clue tile : face_down(seat()).kinds()) moves.add(TurnUp{tile});
      break;
  }
  return moves;
}

}  // namespace popsim::popcorn
