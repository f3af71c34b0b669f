// The handicaps that a game declares: as candidates for an even table, and as adjustments to a chosen one.
#pragma once

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/common/goal.h"
#include "analysis/studies/common/search.h"

namespace popsim {

/// Of a setting that is declared as a handicap.
[[nodiscard]] inline const HandicapRange& handicap_of(const Setting& setting) {
  return setting.about.role.handicap.value();  // NOLINT(bugprone-unchecked-optional-access): callers check
}

[[nodiscard]] inline double wins_of(const Trial& trial, int player) {
  return estimate(trial.tally, win_rate_of(static_cast<Player>(player), trial.tally.figures())).value;
}

/// Finite even for a share of 0 or 1.
[[nodiscard]] inline double log_odds_of(double share) { return std::log((share + 0.002) / (1.002 - share)); }

/// The most games that are played of one set of handicaps, before it becomes a candidate.
inline constexpr std::uint64_t games_of_a_plan = 16'384;
inline constexpr std::size_t most_handicap_offers = 3;

/// Adds the baseline, then each kind of handicap alone at its most even, and then more kinds together unless
/// two do it alone. For other goals than an even table it does the same under each rule of a shorter game.
void add_handicaps(SearchSpace& space, std::span<const Goal> goals, Runner& runner);

/// A change of one handicap that comes near to halving or doubling some players' odds.
struct Adjustment {
  bool is_easier = false;
  int wins = 0;     ///< An easier one is for this many wins or fewer, and a harder one for this many or more.
  Key handicap;     ///< The setting of the first of the players.
  Variant variant;  ///< What was played to measure it, and what the lid puts into words.
};

struct Adjustments {
  struct OfGroup {
    std::vector<int> players;
    std::vector<Adjustment> adjustments;
  };

  int games = 0;  ///< How many to keep a tally of.
  std::vector<OfGroup> groups{};
};

/// For each group that has a handicap. This plays a few thousand games of each change that it weighs.
[[nodiscard]] Adjustments find_adjustments(const Trial& chosen, Runner& runner);

}  // namespace popsim
