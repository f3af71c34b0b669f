#include "sim/popcorn/state.h"

#include <bitset>
#include <span>

#include "sim/play/decider.h"

namespace popsim::popcorn {

Showing Boxes::draw_among(Box box, std::uint32_t word, const std::vector<bool>& pile) {
  enum class Staleness : std::uint8_t { undrawn, unseen, seen, none };
  const Range& range = boxes_[box];
  Staleness least = Staleness::none;
  std::vector<std::pair<int, int>> freshest;  // Each a card's position, and a movie.
  for (int at = range.first; at < range.end; ++at) {
    const int last = cards_[at] & movie_bits;
    for (const int movie : {last, last ^ 1}) {
      Staleness staleness = movie == last || cards_[at] != last ? Staleness::seen : Staleness::unseen;
      if (range.passes == 0 && at >= range.front) staleness = Staleness::undrawn;
      if (!pile[movie] || staleness > least) continue;
      if (std::exchange(least, staleness) != staleness) freshest.clear();
      freshest.emplace_back(at, movie);
    }
  }
  const auto [at, movie] = freshest[scale_below(word, static_cast<int>(freshest.size()))];
  if (least == Staleness::undrawn) {
    std::swap(cards_[at], cards_[range.front]);
    return draw(box, 0, static_cast<Side>(movie % 2));
  }
  if (movie != (cards_[at] & movie_bits)) cards_[at] = static_cast<std::uint16_t>(movie | both_were_seen);
  return showing_of(movie, least == Staleness::seen);
}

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

Clue State::hardest(Seat seat, Tiles among) const {
  const auto ease = [&](Clue tile) { return rules->ease(traits(seat).expertise, tile); };
  Clue found = among.all_kinds().front();
  for (const Clue tile : among.all_kinds()) found = ease(tile) < ease(found) ? tile : found;
  return found;
}

void State::pass_over_those_out() {
  all_but_reader = still_in() - Seats(reader);
  for (const Seat seat : seating.seats()) {
    const Seat left = house.next_in(seating, seat);
    next_listener[seat] = left == reader ? house.next_in(seating, left) : left;
  }
}

Memory State::limit(Seat seat, Showing showing, int clues_read) const {
  const Clues read = clues_read == 0 ? Clues{} : card.read_by[clues_read - 1];
  const float hint = rulings.hints[clues_read][seat];
  const bool is_ruled_on = clues_read == 0 ? rulings.gamblers.has(seat) : hint != 0;
  return is_ruled_on ? rules->limit(seating.player[seat], showing, read, hint)
                     : odds[seat][index(showing)][read];
}

void State::hear_hints(int clues_read) {
  for (const Seat seat : listeners())
    secrets.know_after[clues_read].add_if(secrets.memory[seat] > limit(seat, secrets.showing, clues_read),
                                          seat);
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
  for (const house::Placed& placed : house.placed) all = all + Tiles::of(static_cast<Clue>(placed.piece));
  int won = 0;
  Holders noted;
  for (const Seat seat : seating.seats()) {
    if (hands.is_keeper(seat)) all = all + face_up[seat] + face_down[seat];
    for (const Seat partner : hands.partners[seat])
      ensure(face_up[partner] == face_up[seat] && face_down[partner] == face_down[seat],
             "partners share their tiles");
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
  ensure((listeners() & house.out).empty(), "those who are out hear no clue");
  ensure(all == rules->tiles, "no tile appears or vanishes");
  ensure(noted == holders, "it is known who holds which tiles");
  ensure(won == counts.rounds, "each round has one winner");
  ensure(card.swaps <= (house.is_in_force() ? max_swaps_a_card : rules->max_swaps),
         "swaps stop at the limit");
  boxes.verify();
}

}  // namespace popsim::popcorn
