#pragma once

#include "sim/chef/strategy.h"

namespace popsim::chef {

/// Takes the most cards that it can, and robs the leader.
class Greedy : public Strategy {
 public:
  static Cards habit(const MatchingSets& sets) { return sets.largest(); }

  Cards choose_set(const View& view, Random&) override { return habit(view.sets()); }

  Seat choose_victim(const View& view, Random&) override {
    // A seat's rank is its score, and then its nearness on the left, which the lowest bits hold.
    const Seats victims = view.victims();
    const int thief = index(view.seat());
    int best = std::numeric_limits<int>::min();
    view.seating().seats().for_each([&](Seat seat) {
      const int rank = view.score(seat) * max_players + ((thief - index(seat)) & (max_players - 1));
      best = std::max(best, either(victims.has(seat), rank, std::numeric_limits<int>::min()));
    });
    return static_cast<Seat>((thief - best) & (max_players - 1));
  }

  int choose_card(const View& view, Random&) override { return view.pile(view.victim()).highest(); }
};

}  // namespace popsim::chef
