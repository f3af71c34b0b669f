#pragma once

#include <chrono>

#include "analysis/job/job.h"
#include "cli/console.h"

namespace popsim::cli {

/// Progress on standard error, once a run proves long: a bar on a terminal, and else a plain line now and
/// then.
class ProgressBar {
 public:
  explicit ProgressBar(const Console& console) : console_(console) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(const Progress& progress) {
    show(progress, std::chrono::duration<double>(Clock::now() - start_).count());
  }
  void show(const Progress& progress, double seconds);

 private:
  using Clock = std::chrono::steady_clock;

  const Console& console_;
  Clock::time_point start_ = Clock::now();
  double shown_at_ = 0;  ///< In seconds from the start, or 0 if it never was.
};

}  // namespace popsim::cli
