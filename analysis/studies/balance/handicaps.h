// Finds the handicaps that even a table, among the kinds that its game declares.
#pragma once

#include "analysis/studies/balance/ablation.h"

namespace popsim {

/// Of a setting that is declared as a handicap.
[[nodiscard]] inline const HandicapRange& handicap_of(const Setting& setting) {
  return setting.about.role.handicap.value();  // NOLINT(bugprone-unchecked-optional-access): callers check
}

/// Whether it gives its player a handicap.
[[nodiscard]] inline bool is_a_handicap(const Setting& setting) {
  return setting.about.role.handicap && setting.value != setting.fallback &&
         setting.value != Value(setting.about.role.handicap->level);
}

/// The change that makes a player's game one step easier.
[[nodiscard]] inline int easier_step(const HandicapRange& range) {
  return range.easiest > range.hardest ? range.step : -range.step;
}

/// Players who get the same handicaps: a team, or else those who differ in nothing but their names.
[[nodiscard]] std::vector<std::vector<int>> groups_of(const RunSettings& run, const Ledger& ledger);

/// The most even table that some kinds of handicap gave.
struct Remedy {
  Trial trial;
  std::vector<Change> changes;  ///< One for each rule, and for each handicap of each group.
  unsigned kinds = 0;           ///< A bit for each kind that it uses.
  int handicaps = 0;  ///< How many there are to remember, the earlier ones included. Equal players share one.
  bool holds_back = false;  ///< Whether it makes the game harder for anyone.
};

/// The most games that a search plays of one set of handicaps.
inline constexpr std::uint64_t most_games_of_handicaps = 16'384;

/// Tries no handicap, then each kind alone, and then more together unless two kinds do it alone. `rules` are
/// changes that each trial has too. Throws InputError if those don't fit.
[[nodiscard]] std::vector<Remedy> find_handicaps(Runner& runner, const Variant& start,
                                                 const std::vector<Assignment>& rules);

}  // namespace popsim
