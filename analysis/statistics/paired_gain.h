// What a way of playing adds to the chance of winning, from games played with it and without on one luck.
#pragma once

#include <array>
#include <cmath>
#include <map>

#include "analysis/statistics/intervals.h"
#include "sim/run/tally.h"

namespace popsim {

/// A gain surely below this share of a win is not worth a thought at the table.
inline constexpr double negligible_gain = 0.005;

/// Whether the games were too few to rule out a gain that people would care about.
[[nodiscard]] inline bool may_matter(const Estimate& gain) { return gain.high > 4 * negligible_gain; }

/// a + sign × b, for estimates from different games.
[[nodiscard]] inline Estimate independent_sum(const Estimate& a, const Estimate& b, double sign = 1) {
  const double sum = a.value + sign * b.value;
  const double reach = std::hypot(a.half_width(), b.half_width());
  return {sum, sum - reach, sum + reach};
}

using ByBatch = std::array<std::int64_t, batch_count>;

/// A weighted sum of mean differences in win shares. Terms from the same games are not independent, so the
/// error comes from batches of games, as in a tally.
class PairedGain {
 public:
  PairedGain() = default;
  /// The mean of some differences, given their sums and their counts.
  PairedGain(const ByBatch& shares, const ByBatch& counts, double weight = 1);

  void add(const PairedGain& other);
  [[nodiscard]] Estimate estimate(double confidence = usual_confidence) const;

 private:
  double value_ = 0;
  double unseen_ = 0;  ///< The most that one difference can add.
  std::map<std::size_t, double> influences_;
};

}  // namespace popsim
