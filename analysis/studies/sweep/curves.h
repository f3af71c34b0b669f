// A sweep's metrics, averaged by the values of one setting or of two.
#pragma once

#include "analysis/answer/answer.h"
#include "analysis/statistics/effects.h"

namespace popsim {

/// Adds the table `curves` and its charts: each of these measures against each factor.
void add_curves(Answer& answer, const std::vector<Factor>& factors, const Regression& regression,
                const std::vector<const Effects*>& measures, const RunSettings& run);

/// A sentence on where a measure is highest or lowest, if that is surely inside a number's range, or else "".
[[nodiscard]] std::string describe_peak(const Factor& factor, const Regression& regression,
                                        const Effects& effects, const RunSettings& run);

/// Adds the table `heatmap` and its charts: each of these measures against the two factors that do most to
/// it.
void add_heat_maps(Answer& answer, std::vector<Factor> factors, const Regression& regression,
                   const std::vector<const Effects*>& measures, const RunSettings& run);

}  // namespace popsim
