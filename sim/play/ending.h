#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "sim/play/teams.h"

namespace popsim {

inline constexpr int max_game_metrics = 12;

/// The game's and its house rules' together.
inline constexpr int max_own_metrics = 48;

/// An optional metric's figure in a game that has none.
inline constexpr int not_recorded = std::numeric_limits<int>::min();

/// A win is this many shares, so that a tie of up to eight players divides it.
inline constexpr int shares_per_win = 840;

/// How one game came out. Of the teams that are still in, the one with the highest score wins, if the game
/// was finished.
struct Ending {
  bool finished = false;
  int length = 0;
  std::int64_t milliseconds = 0;  ///< What it would take at a real table.
  Scores scores{};                ///< Each seat's own.
  std::array<int, max_game_metrics> own{};
  Teams teams{};
  Seats lost_the_tie_break{};
  Seats out{};
  std::optional<Seats> named_by_rule{};  ///< They take the place of the leaders, and may be no one.
  unsigned house_checksum = 0;           ///< Of the rules' own state, to tell whether two games ended alike.

  bool operator==(const Ending&) const = default;

  [[nodiscard]] constexpr Seats winners(int players) const {
    if (named_by_rule) return *named_by_rule - lost_the_tie_break;
    if (!finished) return {};
    if (out.empty()) [[likely]]
      return teams.leaders(scores, players) - lost_the_tie_break;
    return teams.leaders(teams.contending(scores, out), players) - lost_the_tie_break;
  }

  /// Each member of a team has all of the team's shares.
  [[nodiscard]] constexpr int win_shares(Seat seat, int players) const {
    const Seats seats = winners(players);
    return seats.has(seat) ? shares_per_win / teams.one_of_each(seats).size() : 0;
  }

  /// Of the teams that tie for first, only those with the highest sum of `merit` win.
  constexpr void break_tie(const Scores& merit, int players) {
    const Seats tied = winners(players);
    int best = std::numeric_limits<int>::min();
    for (const Seat seat : tied) best = std::max(best, teams.score_of(seat, merit));
    for (const Seat seat : tied) lost_the_tie_break.add_if(teams.score_of(seat, merit) < best, seat);
  }
};

}  // namespace popsim
