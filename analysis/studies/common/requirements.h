#pragma once

#include <span>
#include <vector>

#include "analysis/studies/common/goal.h"

namespace popsim {

/// One requirement, judged for one trial.
struct RequirementCheck {
  const Trial* trial = nullptr;
  const Goal* goal = nullptr;
  Estimate found;
  Judgment judgment = Judgment::undecided;
  bool is_of_range = false;  ///< Whether `found` is the range over the draws of a posterior sample.
};

[[nodiscard]] RequirementCheck check_requirement(const Goal& goal, const Trial& trial);

/// For fitted players, who were also played at each of `draws`. It is met only if the whole range is within
/// its limits, and fails once an end of the range is surely outside them.
[[nodiscard]] RequirementCheck check_requirement(const Goal& goal, const Trial& trial,
                                                 std::span<const Trial> draws);

}  // namespace popsim
