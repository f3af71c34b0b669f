// What balance chose, told to the people at the table.
#pragma once

#include "analysis/answer/lid.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

struct Recommendation;

/// `before` is the table as it stood, if that was played.
[[nodiscard]] Lid lid_for(const Trial& chosen, const Trial* before);

/// What was changed, as instructions: "Zoe starts with 9 points. Play with rows of 5 cards."
[[nodiscard]] std::string instructions_for(const Recommendation& recommendation);

/// "Zoe then wins about one game in three, up from one in fifty.", of whoever was furthest from a fair share.
[[nodiscard]] std::string describe_chances(const Trial& after, const Trial& before);

/// "A game takes about 31 minutes, up from 27."
[[nodiscard]] std::string describe_length(const Trial& after, const Trial* before);

[[nodiscard]] double wins_of(const Trial& trial, int player);

/// Finite even for a share of 0 or 1.
[[nodiscard]] double log_odds_of(double share);

}  // namespace popsim
