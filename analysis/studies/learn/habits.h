// What a learned player wins, and by which habits. It takes the place of one player at a time.
#pragma once

#include "analysis/studies/common/crib_line.h"
#include "analysis/studies/common/environments.h"
#include "sim/policy/policy.h"

namespace popsim {

using SharedPolicy = std::shared_ptr<const learn::Policy>;

/// One way in which a learned player departs from the player whom it replaces.
struct Habit {
  std::string situation;  ///< Empty for all the decisions that the game has no words for.
  /// What it does there when the other would not. Empty for all its other departures there.
  std::string deed;
  double frequency = 0;  ///< Of those departures, in a game.

  // Of all the decisions in this situation.
  double departures = 0;
  double share = undefined;        ///< Those at which it does the deed.
  double usual_share = undefined;  ///< Those at which the other would.

  PairedGain gain{};      ///< Its part of the gain in win rate.
  Estimate worth{};       ///< The estimate of that.
  bool is_clear = false;  ///< Whether that is above 0, allowing for the number of habits.
  std::optional<std::size_t> line{};
};

/// It keeps to the player's own strategy, but for the habits that have a line.
[[nodiscard]] std::unique_ptr<Agent> adopter_of(std::span<const Habit> habits, const SharedPolicy& policy);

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
[[nodiscard]] std::vector<CribLine> choose_lines(std::vector<Habit>& habits, double gain);

}  // namespace popsim
