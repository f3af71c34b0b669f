#pragma once

#include "analysis/studies/tournament/result.h"

namespace popsim {

/// Who meets whom. At each table player 1 is of one kind, and all the others are of another.
struct Schedule {
  std::vector<std::string> names;
  std::optional<std::size_t> gauntlet;  ///< The contestant who is at every table, if one is.

  /// The lone contestant and the field of each table, in the order in which they are played.
  [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> tables() const;
};

/// The trials that `results` holds are the schedule's tables.
[[nodiscard]] TournamentResult rate_contestants(const Schedule& schedule, const Results& results);

/// The shortest ring of three or more in which each beats the next, and is not beaten by it. Empty if there
/// is none.
[[nodiscard]] std::vector<std::size_t> find_cycle(const std::vector<std::vector<bool>>& beats);

}  // namespace popsim
