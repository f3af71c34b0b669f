#pragma once

#include "analysis/studies/common/results.h"

namespace popsim {

/// One player of a strategy, at a table of others who are all alike.
struct Meeting {
  const Trial* trial = nullptr;  ///< Null if a gauntlet leaves this table out.
  Estimate win_rate{};
  bool invades = false;      ///< Whether the lone player surely wins more than a fair share.
  bool falls_short = false;  ///< Whether surely less.
};

struct Contestant {
  std::string name;
  StrategyInfo strategy;  ///< Empty unless it is built in.
  Estimate rating;
  Estimate alpha_rank;           ///< Undefined in a gauntlet, which lacks most payoffs.
  std::vector<Meeting> among{};  ///< By the rank of the field.
  /// What the game counts at its table among the usual players, and never at theirs alone. Empty unless it
  /// is a built-in variation that is equal to them in all else, so that its win rate tells if these pay.
  std::vector<Measure> new_moves{};
};

/// Contestants go by their ranks, from 0.
struct Standings {
  static constexpr double anchor_rating = 1500;

  std::vector<Contestant> contestants;
  std::size_t anchor = 0;  ///< The usual strategy, or else the first that was listed.
  std::optional<std::size_t> gauntlet{};
  std::vector<std::size_t> cycle{};
};

struct TournamentResult {
  Results results;
  Standings all;
  std::optional<Standings> finishing;  ///< Of those among whom games end, if they make a tournament.
};

}  // namespace popsim
