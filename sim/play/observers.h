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

  /// decided_at, in a game that one player won, and led alone from step `since`.
  static constexpr int share_of(int since, int length) {
    return length == 0 ? whole : static_cast<int>((std::int64_t{since} * whole + length / 2) / length);
  }
};

/// Follows the lead, for the metrics of suspense.
class Scorekeeper {
 public:
  explicit Scorekeeper(int players) : players_(players), history_(1024) {}
  Scorekeeper(const Scorekeeper&) = delete;
  Scorekeeper& operator=(const Scorekeeper&) = delete;
  ~Scorekeeper() = default;

  void new_game() { lead_ = {.next = history_.data()}; }

  void operator()(const auto&, const auto&) const {}
  void operator()(const Standing&, const auto& state) {
    if (lead_.next == history_.data() + history_.size()) [[unlikely]]
      grow();
    Entry& entry = *lead_.next++;
    entry.length = state.length();

    // One pass, with no branch on who leads, which no one could predict. A seat's key is its score
    // and then its number, so the best key and the best with the numbers reversed are one seat's
    // unless the lead is shared.
    int best = std::numeric_limits<int>::min();
    int best_reversed = best;
    First<Seat>(players_).for_each([&](Seat seat) {
      const int score = entry.scores[seat] = state.scores()[seat];
      best = std::max(best, score * max_players + index(seat));
      best_reversed = std::max(best_reversed, score * max_players + (max_players - 1 - index(seat)));
    });
    const bool is_shared = (best ^ best_reversed) != max_players - 1;
    const int leader = best & (max_players - 1);
    const int last_sole_leader = either(is_shared, lead_.last_sole_leader, leader);
    const bool is_new = last_sole_leader != lead_.last_sole_leader;
    lead_.sole_leaders += static_cast<int>(is_new);
    lead_.since = either(is_new || lead_.was_shared, entry.length, lead_.since);
    lead_.last_sole_leader = last_sole_leader;
    lead_.was_shared = is_shared;
  }

  [[nodiscard]] LeadStory story(const Ending& ending) const;

 private:
  struct Entry {
    int length = 0;
    Scores scores{};
  };
  struct Lead {
    Entry* next = nullptr;
    int last_sole_leader = max_players;  ///< No one, at first.
    int sole_leaders = 0;                ///< How many have followed one another.
    int since = 0;                       ///< When the leader came to lead alone.
    bool was_shared = false;
  };

  void grow();

  int players_;
  std::vector<Entry> history_;  ///< Kept between games, and grown only by a record length.
  Lead lead_{.next = history_.data()};
};

}  // namespace popsim
