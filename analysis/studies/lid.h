// What balance chose, told to the people at the table.
#pragma once

#include "analysis/studies/table.h"
#include "analysis/studies/trial.h"

namespace popsim {

struct Recommendation;

/// A page for the box lid. It has no identifier on it.
struct Lid {
  std::string title;
  std::vector<std::string> handicaps;  ///< What each player does.
  std::vector<std::string> outcome;    ///< What comes of that.
  Table chances;
  std::vector<std::string> rules;        ///< All else that differs from the rulebook, and nothing more.
  std::vector<std::string> adjustments;  ///< For when a guess about a player proves wrong.
  std::string basis;
  int player = 0;  ///< Whom the outcome tells of.

  /// `before` is the table as it stood, if that was played.
  static Lid of(const Trial& chosen, const Trial* before);
};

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
