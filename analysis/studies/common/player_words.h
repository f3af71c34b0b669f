#pragma once

// Players as sentences name them.

#include <string>

#include "analysis/answer/quantity.h"
#include "analysis/experiment/labels.h"

namespace popsim {

/// A player as the subject of a verb in the singular: "Mia", or "Team Parents" where several share a seat.
[[nodiscard]] std::string subject_of(const RunSettings& run, int player);

/// "Bo and Zoe".
[[nodiscard]] std::string names_of_players(const RunSettings& run, const std::vector<int>& players);

/// "Mia", or "Mia (team red)".
[[nodiscard]] std::string name_and_team(const Entrant& player);

}  // namespace popsim
