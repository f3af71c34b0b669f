#include "sim/run/parallel.h"

#include <algorithm>

#include "sim/base/stop.h"
#include "sim/run/threads.h"

namespace popsim {

void run_in_parallel(Runner& runner, std::uint64_t tasks, const ParallelTask& task) {
  const RunnerOptions& options = runner.options();
  const std::uint64_t slice = std::uint64_t{50} * options.threads;
  for (std::uint64_t first = 0; first < tasks; first += slice) {
    std::vector<WorkDone> works(std::min(slice, tasks - first));
    std::atomic<int> threads = 0;
    share_tasks(options.threads, works.size(), [&](const NextTask& next) {
      const StopScope scope(options.stop);
      const int thread = threads++;
      while (const auto at = next()) {
        throw_if_stopped();
        WorkDone work;  // Local, so that threads don't write to one cache line.
        task(thread, first + *at, work);
        works[*at] = std::move(work);
      }
    });
    WorkDone all;
    for (const WorkDone& work : works) all.add(work);
    runner.count(all, all.games);
  }
}

void play_in_parts(Runner& runner, GameRange games, std::uint64_t parts, const PlayPart& play) {
  const auto start_of = [&](Int128 part) {
    return games.first + static_cast<std::uint64_t>(games.size() * part / parts);
  };
  run_in_parallel(runner, parts, [&](int thread, std::uint64_t part, WorkDone& work) {
    if (part == 0) work.engines = {"scalar"};
    play(thread, part, {start_of(part), start_of(part + 1)}, work);
  });
}

}  // namespace popsim
