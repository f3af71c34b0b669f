#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/common/results.h"

namespace popsim {

/// Adds what every study that plays has: the tables players, seats, metrics, histograms and summary, their
/// charts, and games to replay. `more_metrics` end the table of metrics.
void add_results(Answer& answer, std::span<const Trial> trials, std::vector<Row> more_metrics = {});

/// Adds the stalls, the use of each house rule, the forecast, the requirements and the notes on intervals.
void add_checks(Answer& answer, const Results& results);

/// Win rates by player and by seat, and the distributions of score and length.
void add_result_charts(std::vector<Chart>& charts, std::span<const Trial> trials);

}  // namespace popsim
