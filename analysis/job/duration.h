// How long a job will take. This looks at the clock, so no result may depend on it.
#pragma once

#include <chrono>

#include "analysis/job/job.h"

namespace popsim {

/// Seconds since it was made.
class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Lists a job's variants, and estimates from a few of their games how long it would take.
[[nodiscard]] Answer dry_run(const Job& job, const RunOptions& options);

/// Gives a run's one notice, if it will take over half a minute. Timing games takes a moment, so it waits for
/// a sign of that: in what the tables cost, or else in the progress.
class LongRunWatch {
 public:
  LongRunWatch(const Job& job, const RunOptions& options);

  void see(const Progress& progress, double seconds);

 private:
  void look_closely(double games, bool may_stop_short, bool is_to_next_look);

  const Job& job_;
  const RunOptions& options_;
  bool has_looked_;
};

}  // namespace popsim
