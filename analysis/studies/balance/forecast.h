// What to expect of a ladder's first season, from tables that the search did not see.
#pragma once

#include "analysis/studies/balance/season_model.h"
#include "analysis/studies/common/goal.h"

namespace popsim {

struct SeasonForecast {
  /// With everyone playing.
  struct Wins {
    Estimate share;  ///< On average over the tables.
    int fewest = 0;  ///< At least nine seasons in ten have from this many outright wins
    int most = 0;    ///< to this many.
  };

  std::vector<Wins> players{};
  int tables = 0;
  double limit = 0;  ///< The largest gap that counts as even.

  // A table's gap is the largest distance from a fair share of anyone's expected share. These are means over
  // tables.
  Estimate gap{};
  double gap_if_fixed = 0;
  double gap_with_absences = undefined;

  [[nodiscard]] Judgment judgment() const {
    if (gap.high <= limit) return Judgment::met;
    return gap.low > limit ? Judgment::failed : Judgment::undecided;
  }
};

/// The seasons of each table of a test.
struct TestedSeasons {
  std::vector<SeasonOdds> on_the_ladder;
  std::vector<SeasonOdds> if_fixed;
  std::vector<SeasonOdds> with_absences;
};

/// The players of a group are alike, and get one forecast.
[[nodiscard]] SeasonForecast forecast_from(const TestedSeasons& seasons,
                                           std::span<const SetOf<Player>> groups, const RunSettings& run);

}  // namespace popsim
