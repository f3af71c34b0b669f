#pragma once

#include "sim/chef/strategy.h"

namespace popsim::chef {

/// Takes the most cards that it can, and robs the leader.
class Greedy : public Strategy {
 public:
  Cards choose_set(const View& view, Random&) override { return view.sets().largest(); }

  Seat choose_victim(const View& view, Random&) override {
    const Seats victims = view.victims();
    Seat best = view.seat();
    int best_score = std::numeric_limits<int>::min();
    for (Seat seat = view.seating().left_of(view.seat()); seat != view.seat();
         seat = view.seating().left_of(seat)) {
      const int score = victims.has(seat) ? view.score(seat) : std::numeric_limits<int>::min();
      best = score > best_score ? seat : best;
      best_score = std::max(best_score, score);
    }
    return best;
  }

  int choose_card(const View& view, Random&) override { return view.pile(view.victim()).highest(); }
};

}  // namespace popsim::chef
