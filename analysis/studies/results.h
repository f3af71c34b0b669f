#pragma once

#include "analysis/studies/answer.h"
#include "analysis/studies/trial.h"

namespace popsim {

/// Adds what every study that plays has: the tables players, seats, metrics, histograms and summary, their
/// charts, and games to replay. `more_metrics` end the table of metrics.
void add_results(Answer& answer, std::span<const Trial> trials, std::vector<Row> more_metrics = {});

/// Win rates by player and by seat, and the distributions of score and length.
void add_result_charts(std::vector<Chart>& charts, std::span<const Trial> trials);

}  // namespace popsim
