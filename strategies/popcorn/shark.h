#pragma once

#include "strategies/popcorn/honest.h"
#include "strategies/popcorn/outlook.h"

namespace popsim::popcorn {

/// Weighs every clue, swap, hunch and block by what it does to its chance of winning.
class Shark final : public Honest {
 public:
  struct Options {
    double swap_threshold = 0;
    double patience = 0;
    double block_cost = 0;
  };

  Shark(const Rules& rules, Options options) : Honest(1), prospects_(rules), options_(options) {}

  Move choose_clue(const View& view, Random& random) override;
  bool shout(const View& view, Random& random) override;
  Clue turn_up(const View& view, Random& random) override;

 private:
  [[nodiscard]] float chance_of_knowing(const View& view, Seat seat, Clues read) const;
  [[nodiscard]] float chance_of_a_later_tile(const View& view) const;

  Prospects prospects_;
  Options options_;
};

}  // namespace popsim::popcorn
