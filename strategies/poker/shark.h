#pragma once

#include "sim/poker/strategy.h"

namespace popsim::poker {

/// Weighs the pot, the burns, the score, how dry the pool is, and what the rival has shown of its habits.
class Shark final : public Strategy {
 public:
  struct Options {
    double suspicion = 0;  ///< Added to its chance of calling a title that it doesn't know.
    double nerve = 0;      ///< Added to its chance of bluffing when stuck.
  };

  explicit Shark(Options options) : options_(options) {}

  Topic name_topic(const View& view, Random& random) override;
  bool bluff(const View& view, Random& random) override;
  Use use_hazy_title(const View& view, Random& random) override;
  bool call(const View& view, Random& random) override;

 private:
  Options options_;
};

}  // namespace popsim::poker
