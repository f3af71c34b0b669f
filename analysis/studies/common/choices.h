// A rule that offers a choice is played by its script's habit, which its author made up. This finds whether
// a verdict rests on that habit.
#pragma once

#include "analysis/studies/common/environments.h"

namespace popsim {

/// What one player gains by learning to answer the house rules' choices, while all others keep to the habits.
/// In a cooperative game that is a gain in the table's win rate.
struct ChoiceGain {
  static constexpr double large = 0.03;

  const Trial* trial = nullptr;
  std::uint64_t games = 0;  ///< Learned from.
  Environments::Tryout tryout{};
  std::string obstacle{};  ///< Why it could not be measured, such as a script's error at another answer.

  /// By about three standard errors, since one answer may measure several.
  [[nodiscard]] bool is_shown() const { return tryout.gain.value > 1.5 * tryout.gain.half_width(); }
  [[nodiscard]] bool is_large() const { return is_shown() && tryout.gain.value > large; }
};

[[nodiscard]] bool offers_choices(const Trial& trial);

/// How long to practice a trial's choices: about two seconds on two cores, by counts and not by the clock.
struct ChoicePractice {
  explicit ChoicePractice(const Trial& trial);

  /// With those that try what was learned.
  [[nodiscard]] double all_games() const { return 1.5 * static_cast<double>(games); }
  [[nodiscard]] double core_seconds() const { return seconds_a_game * all_games(); }

  double seconds_a_game = 0;
  std::uint64_t games = 0;  ///< To learn from.
};

/// Learns from so many games, and then plays fresh ones with and without what it learned. The learner is each
/// of `players` in turn who gets the choices. Nothing if none does.
[[nodiscard]] std::optional<ChoiceGain> find_choice_gain(const Trial& trial, SetOf<Player> players,
                                                         std::uint64_t games, Runner& runner);

}  // namespace popsim
