// Strips a search's winner of every change that is not shown to help.
#pragma once

#include <functional>

#include "analysis/studies/common/goal.h"

namespace popsim {

/// One thing that a candidate asks of the table, which can be left out by itself.
struct Change {
  std::vector<Assignment> made;
  std::vector<Assignment> left_out{};  ///< What is set in its place. If that is the same, nothing changes.
};

struct Recommendation {
  Variant variant;
  std::vector<Change> changes;  ///< Those from the baseline.
  Trial fresh;                  ///< The variant on a fresh seed, which may have games left to play.
};

/// Throws InputError if they don't fit together.
[[nodiscard]] Variant with_changes(const Variant& baseline, const std::vector<Change>& changes);

/// Whether the variant has the metric of each goal.
[[nodiscard]] bool can_measure(std::span<const Goal> goals, const Trial& trial);

/// Makes these changes to the baseline. Then it leaves out the least useful, one by one, until leaving out
/// any other is measurably worse for the goals, in the same games. Those are on a fresh seed, since the
/// winner of a noisy search flatters itself. A change that does nothing stays at most 5% of the time. `play`
/// brings a trial up to its target.
[[nodiscard]] Recommendation ablate(const Variant& baseline, std::vector<Change> changes,
                                    std::span<const Goal> goals, int attempt,
                                    const std::function<void(Trial&)>& play);

}  // namespace popsim
