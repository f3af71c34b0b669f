#pragma once

#include "sim/play/game.h"
#include "sim/run/tally.h"

namespace popsim {

class Runner;

/// Games to play, and the results so far: the tally of the first `tally.games()` of them.
struct Workload {
  explicit Workload(std::shared_ptr<const Setup> played);

  std::shared_ptr<const Setup> setup;
  Tally tally;
  std::uint64_t target = 0;  ///< How many games it should have. At first, the setup's `games`.
  /// Another setup, of as many players, with whose games each of these is compared.
  std::shared_ptr<const Setup> reference;
  /// Whether it is played only to help answer a question, and so is left out of the log and the tables.
  bool is_auxiliary = false;

  [[nodiscard]] const RunSettings& run_settings() const { return setup->run_settings(); }
};

}  // namespace popsim
