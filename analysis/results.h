#pragma once

#include <span>

#include "analysis/answer.h"
#include "sim/run/runner.h"

namespace popsim {

/// Adds what every command that plays has: the tables players, seats, metrics, histograms and
/// summary, games to replay, and a warning for each variant that stalls.
void add_results(Answer& answer, std::span<const Trial> trials);

}  // namespace popsim
