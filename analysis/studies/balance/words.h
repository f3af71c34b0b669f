// What the answer and the lid both say.
#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/balance/study.h"

namespace popsim {

/// A lid with no figures: all that the variant plays otherwise than the rulebook says.
[[nodiscard]] Lid lid_of(const Variant& variant);
[[nodiscard]] Lid lid_of(const BalanceResult& result);

/// What was changed, as instructions: "Zoe starts with 9 points. Play with rows of 5 cards."
[[nodiscard]] std::string instructions_for(const Recommendation& offer);

/// "Zoe then wins about one game in three, up from one in fifty."
[[nodiscard]] std::string describe_chances(int player, const Trial& after, const Trial& before);

/// "A game takes about 31 minutes, up from 27."
[[nodiscard]] std::string describe_length(const Trial& after, const Trial* before);

}  // namespace popsim
