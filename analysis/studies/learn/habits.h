#pragma once

// What a learned player wins, and by which habits. It takes the place of one player at a time.

#include "analysis/studies/common/environments.h"
#include "analysis/studies/learn/result.h"

namespace popsim {

/// Given habits, it keeps to the player's own strategy but for those that have a line.
[[nodiscard]] Estimate lone_win_rate(const SharedPolicy& policy, Environments& table, GameRange games,
                                     Runner& runner, std::span<const Habit> habits = {});

/// Watches some games, and finds up to four habits in each situation.
[[nodiscard]] std::vector<Habit> observe_habits(const SharedPolicy& policy, Environments& table,
                                                GameRange games, Runner& runner);

/// Measures every habit's worth at once. Each game is played with a random half of the
/// habits, and again with the other half. That gives a habit's Banzhaf value: what it adds, on average over
/// all sets of the others.
void weigh_habits(std::vector<Habit>& habits, const SharedPolicy& policy, Environments& table,
                  GameRange games, Runner& runner);

/// The few lines that earn most of this gain, and gives each habit its line. All the moves that pay in a
/// situation is one line, and situations with the same moves share it.
[[nodiscard]] std::vector<HabitLine> choose_lines(std::vector<Habit>& habits, double gain);

}  // namespace popsim
