#include "sim/popcorn/state.h"

#include <bitset>
#include <span>

#include "sim/play/decider.h"

namespace popsim::popcorn {

void Boxes::recast_last(Box box, int movie) {
  const Range& range = boxes_[box];
  const std::span cards(cards_.data() + range.first, cards_.data() + range.end);
  std::uint16_t& last = cards_[(range.front == range.first ? range.end : range.front) - 1];
  std::uint16_t& other =
      *std::ranges::find_if(cards, [&](int card) { return (card & movie_bits) / 2 == movie / 2; });
  constexpr int card_bits = movie_bits - 1;
  other = static_cast<std::uint16_t>((other & ~card_bits) | (last & card_bits));
  last = static_cast<std::uint16_t>((last & both_were_seen) | movie);
}

void Boxes::verify() const {
  std::bitset<max_main_cards + max_bonus_cards> found;
  for (const Range& range : boxes_.items) {
    for (int at = range.first; at < range.end; ++at) {
      const int number = (cards_[at] & movie_bits) / 2;
      ensure(number >= range.first && number < range.end && !found[number],
             "no card appears, vanishes or changes its box");
      found[number] = true;
    }
  }
}

Ending State::ending() const {
  return {
      .finished = end_cause != EndCause::none,
      .length = cards,
      .milliseconds = milliseconds(),
      .scores = score,
      .own = list_figures(counts),
      .teams = teams,
  };
}

void State::verify() const {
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
    ensure(rounds_to_go[seat] == rules->rounds_to_win() - teams.score_of(seat, score),
           "a team's scores add up");
    ensure(rounds_to_go[seat] > 0 || phase >= Phase::pass || house.is_in_force(),
           "the game ends when it is won");
  }
  ensure(all == rules->tiles, "no tile appears or vanishes");
  ensure(noted == holders, "it is known who holds which tiles");
  ensure(won == counts.rounds, "each round has one winner");
  ensure(card.swaps <= (house.is_in_force() ? max_swaps_a_card : rules->max_swaps),
         "swaps stop at the limit");
  boxes.verify();
}

}  // namespace popsim::popcorn
