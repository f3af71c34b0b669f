#pragma once

// Figures as people read them.

#include <string>

#include "analysis/answer/quantity.h"
#include "analysis/experiment/labels.h"
#include "analysis/statistics/intervals.h"
#include "analysis/statistics/measure.h"

namespace popsim {

/// 0.2414 as "24.1%". A small share keeps two digits, so that it never reads as none.
[[nodiscard]] std::string percent(double share);

/// "24%", "under 1%" or "over 99%".
[[nodiscard]] std::string whole_percent(double share);

/// A measure's value, for a table: "24.1%" or "12.4".
[[nodiscard]] std::string worded(double value, const Measure& measure);

/// The same for a sentence: "24%", "5.5%" or "12".
[[nodiscard]] std::string rough(double value, const Measure& measure);

/// A value for a sentence that sets it against another, with the digits that it takes to tell them apart.
[[nodiscard]] std::string rough(double value, double other, const Measure& measure);

/// "24.1% ± 0.1", or "12 (12 to 13)" if the interval is lopsided. It has no more digits than the interval
/// supports, or than a reader can use.
[[nodiscard]] std::string worded(const Estimate& estimate, const Measure& measure);

/// A difference: "+1.4 ± 0.2 points" if it is of shares, else "+0.52 ± 0.01".
[[nodiscard]] std::string worded_change(const Estimate& change, bool is_share);

/// A player as the subject of a verb in the singular: "Mia", or "Team Parents" where several share a seat.
[[nodiscard]] std::string subject_of(const RunSettings& run, int player);

/// "Bo and Zoe".
[[nodiscard]] std::string names_of_players(const RunSettings& run, const std::vector<int>& players);

/// "Mia", or "Mia (team red)".
[[nodiscard]] std::string name_and_team(const Entrant& player);

}  // namespace popsim
