#pragma once

#include <chrono>
#include <map>

#include "sim/run/runner.h"

namespace popsim {

/// A workload's engines, which last from slice to slice. Each is built when first needed.
struct Engines {
  std::shared_ptr<const Engine> own;
  std::shared_ptr<const Engine> reference;
};

/// One workload's share of a slice of work.
struct WorkRange {
  std::size_t workload = 0;
  GameRange games;
  Engines* engines = nullptr;
  /// Whether it has the games of the range before it, and the same baseline. Such a party is played together,
  /// so that the baseline is played once. If the baseline is one of the party, it comes first.
  bool joins_party = false;
  Tally tally{};  ///< Of as many of these games, from the first, as were played.
  std::map<std::uint64_t, ByLog<std::string>> log{};  ///< Their text, in parts, by each part's first game.
};

struct SliceReport {
  std::chrono::microseconds time{};  ///< Every rank sizes the next slice by it, so it must cross exactly.
  bool was_stopped = false;
  WorkDone work{};
};

/// Plays the ranges on all threads, and fills in their results. It ends early if it is asked to stop, or if
/// the games prove much slower than planned. The workloads are left as they are.
SliceReport play_slice(std::span<WorkRange> ranges, std::span<Workload* const> workloads,
                       const RunnerOptions& options);

/// Like play_slice, but each rank of the cluster plays a stretch of the games. Afterwards all have every
/// range's tally and rank 0's report, and rank 0 has the logs.
SliceReport spread_slice(std::span<WorkRange> ranges, std::span<Workload* const> workloads,
                         const RunnerOptions& options);

}  // namespace popsim
