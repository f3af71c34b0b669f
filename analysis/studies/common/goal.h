#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

/// What a metric should be: within limits, or as near as can be to a target.
struct Goal {
  std::string text;
  std::string metric;
  double low = -infinity;
  double high = infinity;
  bool is_target = false;  ///< Then `low` and `high` are both the target.
  Origin origin{};
  int direction = 0;     ///< 1 for a target that is as high as can be, and -1 for as low.
  bool is_fair = false;  ///< Then it is a target of no unfairness, and also the limit `as_limit`.

  /// Reads METRIC=x, METRIC=a..b, METRIC<=x, METRIC>=x, METRIC=max, METRIC=min or fair. Throws InputError.
  static Goal parse(const std::string& text, const Origin& origin);
  /// The same, but it refuses a target, which no estimate can be shown to meet.
  static Goal parse_requirement(const std::string& text, const Origin& origin);

  /// Throws InputError if the trial has no such metric, or if it could never take such a value.
  [[nodiscard]] Measure measure_in(const Trial& trial) const;
  [[nodiscard]] Estimate estimate_in(const Trial& trial, double confidence = usual_confidence) const;

  /// This goal, or for `fair` the limit within which a table counts as even.
  [[nodiscard]] Goal as_limit(const Trial& trial) const;

  /// "at most 20 minutes for 9 games in 10".
  [[nodiscard]] std::string words(const Trial& trial) const;

  /// How far a value is from meeting the goal.
  [[nodiscard]] double miss(double value) const { return std::max({0.0, low - value, value - high}); }
};

/// How far from a fair share a player may be at an even table: 5 points, or less where a share is small.
[[nodiscard]] inline double even_within(const Trial& trial) { return std::min(0.05, fair_share(trial) / 4); }

/// From best to worst.
enum class Judgment : std::uint8_t { met, undecided, failed };

[[nodiscard]] std::string name_of(Judgment judgment);

/// Judges a figure against a limit, by its whole interval.
[[nodiscard]] Judgment judge(const Goal& limit, const Estimate& found);

/// The same for a trial's figure. A target other than `fair` is always met, and a stalled game fails every
/// goal.
[[nodiscard]] Judgment judge(const Goal& goal, const Trial& trial, double confidence = usual_confidence);

/// One requirement, judged for one trial.
struct RequirementCheck {
  const Trial* trial = nullptr;
  const Goal* goal = nullptr;
  Estimate found;
  Judgment judgment = Judgment::undecided;
  bool is_of_range = false;  ///< Whether `found` is the range over the draws of a posterior sample.
};

}  // namespace popsim
