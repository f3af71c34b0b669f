#pragma once

#include <vector>

#include "sim/play/ending.h"
#include "sim/play/events.h"

namespace popsim {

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

/// Who has led a game so far.
class Lead {
 public:
  void follow(const Teams& teams, Seats now, int length) {
    const Seats sole = either(teams.one_of_each(now).several(), last_sole_leader_, now);
    sole_leaders_ += static_cast<int>(sole != last_sole_leader_);
    last_sole_leader_ = sole;
    since_ = either(now == leaders_, since_, length);
    leaders_ = now;
  }

  /// `behind` are those who were last at half time, unless all were level.
  [[nodiscard]] LeadStory story(const Ending& ending, Seats behind) const;

 private:
  Seats leaders_;
  int since_ = 0;           ///< When they came to lead.
  Seats last_sole_leader_;  ///< A whole team, or no one at first.
  int sole_leaders_ = 0;    ///< How many have followed one another.
};

/// Follows the scores, for the metrics of suspense.
class Scorekeeper {
 public:
  explicit Scorekeeper(int players) : players_(players), history_(1024) {}
  Scorekeeper(const Scorekeeper&) = delete;
  Scorekeeper& operator=(const Scorekeeper&) = delete;
  ~Scorekeeper() = default;

  void new_game() {
    lead_ = {};
    next_ = history_.data();
  }

  void operator()(const auto&, const auto&, Seats = {}) const {}
  void operator()(const Standing&, const auto& state, Seats out = {}) {
    if (next_ == history_.data() + history_.size()) [[unlikely]]
      grow();
    if constexpr (requires { Teams{state.teams}; }) {
      follow(state.teams, state.scores(), out, state.length());
    } else {
      follow(Teams{}, state.scores(), out, state.length());
    }
  }

  [[nodiscard]] LeadStory story(const Ending& ending) const;

 private:
  struct Entry {
    int length = 0;
    Scores scores{};
  };

  void follow(const Teams& teams, const Scores& scores, Seats out, int length) {
    if (!out.empty()) return follow(teams, teams.contending(scores, out), length);
    follow(teams, scores, length);
  }
  void follow(const Teams& teams, const Scores& scores, int length) {
    *next_++ = {length, scores};
    lead_.follow(teams, teams.leaders(scores, players_), length);
  }

  void grow();

  int players_;
  std::vector<Entry> history_;  ///< Kept between games, and grown only by a record length.
  Entry* next_ = history_.data();
  Lead lead_;
};

}  // namespace popsim
