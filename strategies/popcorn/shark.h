#pragma once

#include "strategies/popcorn/honest.h"
#include "strategies/popcorn/outlook.h"

namespace popsim::popcorn {

/// Weighs every clue, swap, hunch and block by what it does to its chance of winning: see appraisal-inl.h.
class Shark final : public Honest {
 public:
  /// All but the last are amounts, as in clue_values.h.
  struct Options {
    int swap_threshold = 0;
    int patience = 0;
    int block_cost = 0;
    int most_swaps = 0;
  };

  Shark(const Rules& rules, Options options) : Honest(1), outlook_(rules), options_(options) {}

  Move choose_clue(const View& view, Random& random) override;
  bool shout(const View& view, Random& random) override;

  Clue turn_up(const View& view, Random&) override {
    if (view.face_down(view.seat()).has(Clue::wild)) return Clue::wild;
    return outlook_.lightest_tile(view.player(), view.face_up(view.seat()), view.face_down(view.seat()));
  }

  [[nodiscard]] const Options& options() const { return options_; }

 private:
  Outlook outlook_;
  Options options_;
};

}  // namespace popsim::popcorn
