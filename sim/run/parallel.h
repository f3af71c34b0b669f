// Work that is not a workload, on a runner's threads.
#pragma once

#include "sim/run/runner.h"

namespace popsim {

/// Does the task of that number, and adds what it played to `work`. `thread` is below the runner's number of
/// threads, and no two tasks have the same one at once.
using ParallelTask = std::function<void(int thread, std::uint64_t task, WorkDone& work)>;

/// Shares tasks among the runner's threads, and counts their games toward its progress after every few dozen
/// to a thread. Throws Interrupted once the runner is stopped, or else what the lowest task to fail threw.
void run_in_parallel(Runner& runner, std::uint64_t tasks, const ParallelTask& task);

using PlayPart = std::function<void(int thread, std::uint64_t part, GameRange games, WorkDone& work)>;

/// The same for games that are played one at a time, split into even parts.
void play_in_parts(Runner& runner, GameRange games, std::uint64_t parts, const PlayPart& play);

}  // namespace popsim
