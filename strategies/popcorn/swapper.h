#pragma once

#include <optional>

#include "strategies/popcorn/honest.h"
#include "strategies/popcorn/outlook.h"

namespace popsim::popcorn {

/// The swap that does the chooser most good, if its worth is above `threshold`: toward the chooser's
/// own strong clues, away from duplicates, and with hard tiles going to those who lead.
[[nodiscard]] std::optional<Swap> best_swap(const View& view, const Prospects& prospects,
                                            const BySeat<float>& stake, float threshold);

/// `honest`, with swaps.
class Swapper final : public Honest {
 public:
  Swapper(const Rules& rules, double boldness, double swap_threshold)
      : Honest(boldness), prospects_(rules), swap_threshold_(static_cast<float>(swap_threshold)) {}

  Move choose_clue(const View& view, Random& random) override {
    if (view.may_swap()) {
      if (const auto swap = best_swap(view, prospects_, stakes(view), swap_threshold_)) return *swap;
    }
    return Honest::choose_clue(view, random);
  }

 private:
  Prospects prospects_;
  float swap_threshold_;
};

}  // namespace popsim::popcorn
