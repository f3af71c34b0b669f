// Strips a search's winner of every change that is not shown to help.
#pragma once

#include <functional>

#include "analysis/studies/common/goal.h"
#include "analysis/studies/common/search_space.h"

namespace popsim {

/// Throws InputError if they don't fit together.
[[nodiscard]] Variant with_changes(const Variant& baseline, const std::vector<Change>& changes);

/// Whether the variant has the metric of each goal.
[[nodiscard]] bool can_measure(std::span<const Goal> goals, const Trial& trial);

/// Makes these changes to the baseline. Then it leaves out the least useful, one by one, until leaving out
/// any other is measurably worse for the goals, in the same games. Those are on a fresh seed, since the
/// winner of a noisy search flatters itself. A change that does nothing stays at most 5% of the time. `play`
/// brings a trial up to its target. The recommendation may have games left to play.
[[nodiscard]] Recommendation ablate(const Variant& baseline, std::vector<Change> changes,
                                    std::span<const Goal> goals, int attempt,
                                    const std::function<void(Trial&)>& play);

}  // namespace popsim
