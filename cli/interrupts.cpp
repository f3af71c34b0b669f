#include "cli/interrupts.h"

namespace popsim::cli {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

InterruptGuard::InterruptGuard() {
  interrupted = false;
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESTART;
  for (std::size_t at = 0; at < signals.size(); ++at) {
    sigaction(signals[at], nullptr, &before_[at]);
    // nohup ignores SIGHUP, so that an overnight run outlives its terminal.
    if (signals[at] != SIGHUP || before_[at].sa_handler != SIG_IGN) sigaction(signals[at], &action, nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  for (std::size_t at = 0; at < signals.size(); ++at) sigaction(signals[at], &before_[at], nullptr);
}

const std::atomic<bool>& InterruptGuard::flag() { return interrupted; }

}  // namespace popsim::cli
