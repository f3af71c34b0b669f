#pragma once

#include "sim/chef/strategy.h"

namespace popsim::chef {

class RandomPlayer final : public Strategy {
 public:
  Cards choose_set(const View& view, Random& random) override { return random.pick(view.sets()); }
  Seat choose_victim(const View& view, Random& random) override { return random.pick(view.victims()); }
  int choose_card(const View& view, Random& random) override {
    const Cards pile = view.pile(view.victim());
    return pile.kernels_at(random.below(pile.size()));
  }
};

}  // namespace popsim::chef
