// Handicaps as instructions for the people at the table.
#pragma once

#include "analysis/studies/common/trial.h"

namespace popsim {

/// A sentence for each player who has any, or for several who have the same: "Bo and Zoe each start with 9
/// points."
[[nodiscard]] std::vector<std::string> handicaps_in_words(const Ledger& ledger, const RunSettings& run);

/// What to change if someone with a handicap wins surprisingly many games, or surprisingly few. This plays a
/// few thousand games of each change that it weighs.
[[nodiscard]] std::vector<std::string> adjustments_for(const Trial& chosen);

}  // namespace popsim
