// What would make true figures lead to the wrong decision.
#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

/// Puts a sentence first, and adds the follow-up that mends it, for a setting in question that never came
/// into play, for one that another limit hides, and for a strategy that never answers what its rivals do.
void add_caveats(Answer& answer, std::span<const Trial> trials);

/// Adds the follow-up that seats this strategy, unless the answer has one like it.
void suggest_players(Answer& answer, const std::string& strategy);

}  // namespace popsim
