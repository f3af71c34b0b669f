#pragma once

#include <span>
#include <vector>

#include "analysis/statistics/intervals.h"
#include "analysis/statistics/measure.h"

namespace popsim {

[[nodiscard]] Estimate estimate(const Tally& tally, const Measure& measure,
                                double confidence = usual_confidence);

/// The distance from the worst win rate to the best. The largest of noisy gaps is biased upward, so the
/// interval covers all pairs at once, and can reach 0.
[[nodiscard]] Estimate seat_gap(const Tally& tally, double confidence = usual_confidence);
[[nodiscard]] Estimate player_gap(const Tally& tally, double confidence = usual_confidence);

/// How far each batch pulls a rate, a mean or a ratio from its value. Their
/// squares sum to the estimate's variance. Empty for other kinds of measure.
[[nodiscard]] std::vector<double> batch_influences(const Tally& tally, const Measure& measure);

/// With fewer, the batches can all be alike by chance, which would look like certainty.
inline constexpr std::size_t fewest_batches = 8;

/// The interval of a value whose batches have these influences.
[[nodiscard]] Estimate batch_interval(double value, std::span<const double> influences, double confidence);

/// The share of unfinished games above which results are not to be trusted.
inline constexpr double max_unfinished = 0.001;
[[nodiscard]] bool is_stalled(const Tally& tally);

}  // namespace popsim
