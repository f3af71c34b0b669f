// What a table costs to play, and how many games of it fit in a few seconds. All of it comes from counts and
// none from a clock, so it depends only on the request.
#pragma once

#include <span>

#include "analysis/experiment/variant.h"

namespace popsim {

/// Of one game of a variant, as its own players play it.
struct TableCost {
  /// On one core of the machine of docs/performance.md, usually to within a factor of two.
  double seconds = 0;
  double seconds_watched = 0;  ///< The same where an agent takes part, as no fast engine allows.
  double steps = 0;
  double decisions = 0;
  double offers = 0;  ///< Those of the decisions that house rules add.
  double script_calls = 0;
  /// Whether an engine is written for these players and rules. No machine's speed enters into this.
  bool is_fast = true;

  /// Plays a few games, for a few milliseconds. If one fails the cost is 0, and the study will meet the
  /// fault.
  static TableCost of(const Variant& variant);
};

/// What a request's games may cost by default. Two cores take half as long.
inline constexpr double usual_core_seconds = 10;

/// The largest round number of games that cost no more than `budget`, at `seconds` each, but from `fewest` to
/// `most`. Where the two conflict, `most` wins.
[[nodiscard]] std::uint64_t games_within(double budget, double seconds, std::uint64_t fewest,
                                         std::uint64_t most);

/// Whether a file or an option says how many games to play, or how precise to be.
[[nodiscard]] bool has_given_games(const Variant& variant);

/// The variant with another default number of games. A command that replays one of them doesn't name it.
[[nodiscard]] Variant with_usual_games(Variant variant, std::uint64_t games);

}  // namespace popsim
