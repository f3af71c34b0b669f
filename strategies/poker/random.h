#pragma once

#include "sim/poker/strategy.h"

namespace popsim::poker {

class RandomTeam final : public Strategy {
 public:
  Topic name_topic(const View& view, Random& random) override { return random.pick(view.open_topics()); }
  bool bluff(const View&, Random& random) override { return random.below(2) == 0; }
  Use use_hazy_title(const View& view, Random& random) override {
    return static_cast<Use>(random.below(view.refills(view.seat()) > 0 ? 3 : 2));
  }
  bool call(const View&, Random& random) override { return random.below(2) == 0; }
};

}  // namespace popsim::poker
