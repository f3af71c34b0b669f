#pragma once

#include "analysis/studies/common/results.h"

namespace popsim {

/// How the wins fall among the players of a trial, or among its seats.
struct WinSpread {
  enum class Verdict : std::uint8_t {
    alike,  ///< They differ in no setting, so any gap is luck.
    even,
    too_close,
    nearly_even,
    uneven,
  };

  /// Those whom the games can't tell apart, or hardly. They are named together.
  struct Group {
    std::vector<int> members;
    double win_rate = 0;  ///< Their mean.
  };

  Verdict verdict = Verdict::too_close;
  Estimate gap{};
  Group best{};
  Group worst{};
  bool has_unplaced = false;  ///< Whether someone could belong to either group, and so is in neither.
};

struct RunResult {
  Results results;
  /// Of the trials that don't stall, the one whose players are least even. Null if all stall.
  const Trial* least_even = nullptr;
  WinSpread players{};  ///< In that trial.
  WinSpread seats{};
};

}  // namespace popsim
