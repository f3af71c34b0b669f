#pragma once

#include <array>
#include <atomic>
#include <csignal>

namespace popsim::cli {

/// While one of these lives, Ctrl-C, SIGTERM and SIGHUP set a flag in place of ending the process.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  [[nodiscard]] static const std::atomic<bool>& flag();

 private:
  static constexpr std::array signals = {SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, signals.size()> before_{};
};

}  // namespace popsim::cli
