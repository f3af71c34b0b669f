#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/answer/answer.h"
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

/// Warns if any trial ran out of games before it reached its precision.
void warn_of_rough_rates(Answer& answer, std::span<const Trial> trials);

}  // namespace popsim
