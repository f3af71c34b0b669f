#include "sim/popcorn/table.h"

#include "sim/play/decider.h"

namespace popsim::popcorn {

Ending Table::ending() const {
  const int deals = is_won ? rounds : rounds + 1;
  return {
      .finished = is_won,
      .length = cards,
      .milliseconds = rules->milliseconds(deals, cards, clues, swaps),
      .scores = rounds_won,
      .own = {rounds, swaps, rule_breaks, blocks, redraws},
  };
}

void Table::verify() const {
  Tiles all = box;
  int won = 0;
  Holders noted;
  for (const Seat seat : seating.seats()) {
    all = all + face_up[seat] + face_down[seat];
    won += rounds_won[seat];
    noted.note(seat, face_up[seat]);
    for (const Clue clue : all_clues) {
      ensure(face_up[seat].count(clue) + face_down[seat].count(clue) <= rules->tiles.count(clue),
             "no one holds more tiles than there are");
    }
    ensure(rounds_won[seat] < rules->rounds_to_win() || is_won, "the game ends when it is won");
  }
  ensure(all == rules->tiles, "no tile appears or vanishes");
  ensure(noted == holders, "it is known who holds which tiles");
  ensure(won == rounds, "each round has one winner");
  ensure(card.swaps <= rules->max_swaps, "swaps stop at the limit");
  boxes.verify();
}

}  // namespace popsim::popcorn
