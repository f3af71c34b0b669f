#pragma once

// What a learned player wins, and by which habits. It takes the place of one player at a time.

#include "analysis/statistics/intervals.h"
#include "analysis/studies/common/arenas.h"
#include "sim/learn/policy.h"

namespace popsim {

/// One way in which a learned player departs from the player whom it replaces.
struct Habit {
  std::string situation;
  /// What it does there when the other would not. If this is empty, the habit is all its other departures
  /// there.
  std::string deed;
  double frequency = 0;  ///< Of those departures, in a game.

  // Of all the decisions in this situation.
  double departures = 0;
  double share = undefined;        ///< Those at which it does the deed.
  double usual_share = undefined;  ///< Those at which the other would.

  /// Its part of the gain in win rate.
  Estimate worth{};
  bool is_named = false;  ///< Whether it is among the few that earn most.
  bool is_clear = false;  ///< Whether that is above 0, allowing for the number of habits.
};

using SharedPolicy = std::shared_ptr<const learn::Policy>;

[[nodiscard]] Estimate lone_win_rate(const SharedPolicy& policy, Arenas& table, GameRange games,
                                     Runner& runner);

/// The same, if it keeps to the player's own strategy but for the habits that are named.
[[nodiscard]] Estimate lone_win_rate(const SharedPolicy& policy, std::span<const Habit> habits, Arenas& table,
                                     GameRange games, Runner& runner);

/// Watches some games, and finds up to four habits in each situation.
[[nodiscard]] std::vector<Habit> observe_habits(const SharedPolicy& policy, Arenas& table, GameRange games,
                                                Runner& runner);

/// Measures every habit's worth at once. Each game is played with a random half of the
/// habits, and again with the other half. That gives a habit's Banzhaf value: what it adds, on average over
/// all sets of the others.
void weigh_habits(std::vector<Habit>& habits, const SharedPolicy& policy, Arenas& table, GameRange games,
                  Runner& runner);

}  // namespace popsim
