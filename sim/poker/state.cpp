#include "sim/poker/state.h"

#include "sim/play/decider.h"

namespace popsim::poker {

std::int64_t State::milliseconds() const {
  return counts.deals * rules->hand_ms + (counts.answers - counts.time_outs) * rules->answer_ms +
         counts.calls * rules->call_ms + counts.rulings * rules->ruling_ms +
         static_cast<std::int64_t>(1000 * counts.seconds_timed_out);
}

int State::take_from_box(int count) {
  count = std::min(count, rulings.box);
  rulings.box -= count;
  return count;
}

int State::grant(Seat team, int points) {
  constexpr int max_granted = 1'000'000;
  points = std::clamp(rulings.granted[team] + points, -max_granted, max_granted) - rulings.granted[team];
  rulings.granted[team] += points;
  chips[team] += points;
  return points;
}

Ending State::ending() const {
  return {
      .finished = is_finished,
      .length = counts.answers,
      .milliseconds = milliseconds(),
      .scores = scores(),
      .own = list_figures(counts),
  };
}

void State::verify() const {
  if (house.is_in_force()) {
    ensure(rulings.box >= 0 && hand.pot >= 0 &&
               rulings.box + (hand.is_open ? hand.pot : 0) + counts.pot == Rulings::chips_in_a_box,
           "each chip is in the box or the pot, or has been won");
  } else {
    ensure(hands() <= rules->hands, "the match ends with its last hand");
    ensure(hand.pot >= 0 && hand.pot <= rules->max_pot && counts.pot <= hands() * rules->max_pot,
           "the pot stops at its limit");
    ensure(hand.pot <= hand.answers, "an answer adds at most one chip");
    for (const Seat team : both_teams) {
      ensure(hand.burns[team] <= traits(team).burns_to_lose, "a hand ends at the losing CORN BURN");
      ensure(hand.refills[team] <= rules->free_refills + traits(team).extra_refills,
             "no refill appears from nowhere");
    }
  }
  ensure(hand.answers + rulings.passes <= rules->max_answers, "answers stop at the limit");
  int won = 0;
  for (const Seat team : both_teams) won += chips[team] - traits(team).handicap - rulings.granted[team];
  ensure(won == counts.pot, "chips come only from pots");
  ensure((hand.allowed & hand.refused).empty(), "a ruling stands for the rest of the hand");
  ensure(hand.recall.titles >= 0, "no title comes to mind twice");
  ensure(counts.boomerangs <= counts.calls, "only a call can boomerang");
  for (const Card card : both_cards)
    ensure(deck[card] >= 0 && deck[card] <= rules->cards[card], "no card appears from nowhere");
  for (const Seat team : both_teams) {
    ensure(hand.burns[team] >= 0, "only a CORN BURN that was taken can be taken back");
    ensure(hand.refills[team] >= 0, "a refill is spent once");
    ensure(hand.recall.reserve[team] > 0 && hand.recall.reserve[team] <= 1, "time runs forward");
  }
}

}  // namespace popsim::poker
