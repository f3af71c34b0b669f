#pragma once

#include <iosfwd>
#include <string>

#include "analysis/job/duration.h"

namespace popsim::cli {

enum class Exit : std::uint8_t { done = 0, failed = 1, bad_input = 2, not_met = 3, interrupted = 130 };

/// Where the program talks to its user.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool shows_progress = false;     ///< Whether `err` is a terminal.
  std::string program = "popsim";  ///< How to call the program, in commands to paste.

  void warn(const std::string& message) const;
  void note(const std::string& message) const;
};

/// Progress on standard error, once a run proves long: a bar on a terminal, and else a plain line now and
/// then.
class ProgressBar {
 public:
  explicit ProgressBar(const Console& console) : console_(console) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void clear() const;

  void show(const Progress& progress) { show(progress, stopwatch_.seconds()); }
  void show(const Progress& progress, double seconds);

 private:
  const Console& console_;
  Stopwatch stopwatch_;
  double shown_at_ = 0;  ///< In seconds from the start, or 0 if it never was.
};

}  // namespace popsim::cli
