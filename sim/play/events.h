#pragma once

// The rules tell an observer what happens by calling it with an event and the state after it.
// Observers are template arguments, so an event that one ignores costs nothing.

#include <string>
#include <vector>

#include "sim/base/seats.h"

namespace popsim {

/// The one event that all games have: the scores may have changed. The rules send it once before
/// the first step and once after the last. The state must have `length()` and `scores()`, and may
/// have `teams`.
struct Standing {};

struct NoObserver {
  void operator()(const auto&, const auto&) const {}
};

/// A game as it is being told.
struct Story {
  /// A stalled game may take millions of steps, which no one would read.
  static constexpr std::size_t max_lines = 100'000;

  BySeat<std::string> names{};
  std::vector<std::string> lines{};

  [[nodiscard]] bool is_full() const { return lines.size() >= max_lines; }
};

}  // namespace popsim
