#pragma once

#include <functional>
#include <optional>
#include <span>

#include "analysis/studies/common/trial.h"

namespace popsim {

/// Plays each trial's games. Those that set a precision stop together, at the first of a fixed
/// series of game counts where all their win rates are that precise, so they share their games and
/// the stop doesn't depend on the threads. Trials that are already part played go on from there.
void play_until_precise(Runner& runner, std::span<Trial> trials);

/// No number of games decides a figure that lies on its limit. After these, a rate is known to 0.01 points.
inline constexpr std::int64_t most_games_to_decide = 1'000'000'000;

/// Plays the trials together in looks of twice as many games each, until they are decided and precise. Look k
/// sets their confidence to spend 1 / (k (k + 1)) of the error rate, so all the looks together keep to it.
void play_until_decided(Runner& runner, std::span<Trial> trials, const std::function<bool()>& is_decided);

/// A trial that ran out of games before it reached its precision.
struct Imprecision {
  const Trial* trial = nullptr;
  double reach = 0;  ///< The longest side of any win rate's interval.
  std::uint64_t games_needed = 0;
};

[[nodiscard]] std::optional<Imprecision> find_imprecision(std::span<const Trial> trials);

}  // namespace popsim
