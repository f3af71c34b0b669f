#pragma once

#include "sim/poker/strategy.h"

namespace popsim::poker {

/// Weighs the pot, the burns, the score, how dry the pool is, and what the rival has shown of its habits.
class Shark final : public Strategy {
 public:
  struct Options {
    double suspicion = 0;  ///< Added to its estimate that a title is bad.
    double nerve = 0;      ///< Added to its estimate that a bluff gets by.
  };

  explicit Shark(Options options) : options_(options) {}

  Topic name_topic(const View& view, Random& random) override;
  bool bluff(const View& view, Random& random) override;
  Use use_hazy_title(const View& view, Random& random) override;
  bool call(const View& view, Random& random) override;

 private:
  [[nodiscard]] double worth_of_a_bluff(const View& view) const;

  Options options_;
};

}  // namespace popsim::poker
