#pragma once

// The rules tell an observer what happens by calling it with an event and the state after it.
// Observers are template arguments, so an event that one ignores costs nothing.

#include <vector>

#include "sim/play/ending.h"

namespace popsim {

/// The one event that all games have: the scores may have changed. The rules send it once before
/// the first step and once after the last. The state must have `length()` and `scores()`.
struct Standing {};

struct NoObserver {
  void operator()(const auto&, const auto&) const {}
};

/// How the lead went in one game.
struct LeadStory {
  /// decided_at is counted in these parts of a game.
  static constexpr int whole = 4096;

  int changes = 0;
  bool comeback = false;
  int decided_at = 0;
};

/// Follows the lead, for the metrics of suspense.
class Scorekeeper {
 public:
  explicit Scorekeeper(int players) : players_(players), history_(1024) {}

  void new_game() { size_ = 0; }

  void operator()(const auto&, const auto&) const {}
  void operator()(const Standing&, const auto& state) {
    if (size_ == history_.size()) history_.resize(2 * size_);
    history_[size_++] = {state.length(), state.scores()};
  }

  [[nodiscard]] LeadStory story(const Ending& ending) const;

 private:
  struct Entry {
    int length = 0;
    Scores scores{};
  };

  int players_;
  std::vector<Entry> history_;  ///< Kept between games, and grown only by a record length.
  std::size_t size_ = 0;
};

}  // namespace popsim
