// How long a job will take. This looks at the clock, so no result may depend on it.
#pragma once

#include "analysis/job/job.h"

namespace popsim {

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
