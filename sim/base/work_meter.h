// Tells what some games cost without a clock, so that the answer is the same on every machine.
#pragma once

#include <cstdint>

namespace popsim {

/// While one of these lives, it adds up what is charged on this thread. The games that it watches are played
/// only to be measured, so scripts print nothing in them.
class WorkMeter {
 public:
  WorkMeter() { current = this; }
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;
  ~WorkMeter() { current = outer_; }

  /// For work that is dearer than a plain decision. The price is its time on the machine of
  /// docs/performance.md, and a wrong one changes only how many games are played by default.
  static void charge(std::uint64_t nanoseconds) {
    if (current != nullptr) current->nanoseconds_ += nanoseconds;
  }
  [[nodiscard]] static bool is_running() { return current != nullptr; }

  [[nodiscard]] std::uint64_t nanoseconds() const { return nanoseconds_; }

 private:
  static inline thread_local WorkMeter* current = nullptr;
  WorkMeter* outer_ = current;
  std::uint64_t nanoseconds_ = 0;
};

}  // namespace popsim
