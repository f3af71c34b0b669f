#pragma once

#include <map>

#include "sim/run/runner.h"

namespace popsim {

/// One workload's share of a slice of work.
struct WorkRange {
  /// Each is built when first needed, if it is null.
  struct Engines {
    std::shared_ptr<const Engine> own;
    std::shared_ptr<const Engine> reference;
  };

  std::size_t workload = 0;
  GameRange games;
  Engines engines{};
  Tally tally{};  ///< Of as many of these games, from the first, as were played.
  std::map<std::uint64_t, ByLog<std::string>> log{};  ///< Their text, in parts, by each part's first game.
};

struct SliceReport {
  double seconds = 0;
  bool was_stopped = false;
  WorkDone work{};
};

/// Plays the ranges on all threads, and fills in their results. It ends early if it is asked to stop, or if
/// the games prove much slower than planned. The workloads are left as they are.
SliceReport play_slice(std::span<WorkRange> ranges, std::span<Workload* const> workloads,
                       const RunnerOptions& options);

}  // namespace popsim
