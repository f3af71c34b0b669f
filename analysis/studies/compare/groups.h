// A comparison within each value of a varied setting.
#pragma once

#include "analysis/experiment/experiment.h"
#include "analysis/studies/compare/result.h"

namespace popsim {

/// The position of each variant's baseline. Throws InputError.
[[nodiscard]] std::vector<std::size_t> baselines_in_groups(const Comparison& comparison,
                                                           const Experiment& experiment, const Value& by,
                                                           const std::optional<Value>& wanted);

/// For each of the first few changes.
[[nodiscard]] std::vector<GroupEffect> effects_in_groups(const Comparison& comparison,
                                                         const Contrasts& contrasts,
                                                         std::span<const Trial> trials);

/// With two settings varied, a variant may differ from the baseline in both. Groups by this one would not.
[[nodiscard]] std::optional<Key> grouping_for(std::span<const Trial> trials);

}  // namespace popsim
