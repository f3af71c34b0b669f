// What learning costs, and so how many games it gets.
#pragma once

#include "analysis/experiment/variant.h"
#include "sim/run/runner.h"

namespace popsim {

/// Of one game, from counts and not from a clock, so that it is the same on every machine.
struct GameCost {
  double nanoseconds = 1;  ///< To learn from it on one core, with its share of the measuring.
  double steps = 1;

  /// As the variant's own players play it.
  static GameCost of(const Variant& variant);
  /// As learners are likely to play these, on average.
  static GameCost of_learning(std::span<const Variant> variants);
};

/// The games to learn from where no file or change gives them: this share of what `learn` plays and measures
/// in about a minute on two cores.
[[nodiscard]] std::int64_t usual_games_to_learn_from(std::span<const Variant> variants, double share = 1);

/// If a variant's own players drag their games out, many times as long as ordinary players do, the length at
/// which to cut off a game of learning.
[[nodiscard]] std::optional<int> cutoff_for_stalling(std::span<const Variant> variants);

/// For an estimate of the time: learns a little, and returns what share that was of so many games.
[[nodiscard]] double sample_learning(std::span<const Variant> variants, double games,
                                     const RunnerOptions& options, std::optional<int> cutoff = {});

}  // namespace popsim
