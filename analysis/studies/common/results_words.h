#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/common/results.h"

namespace popsim {

/// Adds what every study that plays has: the tables players, seats, metrics, histograms and summary, their
/// charts, and games to replay. `more_metrics` end the table of metrics.
void add_results(Answer& answer, std::span<const Trial> trials, std::vector<Row> more_metrics = {});

/// Adds the stalls, the caveats, the use of each house rule, the forecast, the requirements and the note on
/// intervals.
void add_checks(Answer& answer, const Results& results);

/// Adds an overview with a row of headline figures for each variant.
void show_variants(Answer& answer, std::span<const Trial> trials);

/// Of the tables that add_results adds.
[[nodiscard]] Schemas results_schemas();

// Of the tables that add_checks adds, where they have rows.
extern const Schema requirements_schema;
extern const Schema posterior_forecast_schema;
extern const Schema skipped_schema;

void add_result_tables(std::vector<Table>& tables, std::span<const Trial> trials,
                       std::vector<Row> more_metrics);

/// Win rates by player and by seat, and the distributions of score and length.
void add_result_charts(std::vector<Chart>& charts, std::span<const Trial> trials);

}  // namespace popsim
