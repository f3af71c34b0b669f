// The one ranking of what matters in an answer: who wins, then the length, then the rest.
#pragma once

#include <compare>
#include <cstdint>

#include "analysis/statistics/measure.h"

namespace popsim {

/// How much a change in a measure matters. The greater comes first in an answer.
struct Importance {
  /// `detail` only restates other measures, as a percentile does a mean.
  enum class Concern : std::uint8_t { detail, rest, length, who_wins };

  bool is_noticed = false;  ///< Whether people at a table would notice it. No detail is.
  Concern concern = Concern::detail;
  double size = 0;       ///< Relative to the larger value, so that all measures can be ranked together.
  bool is_small = true;  ///< Whether the change is under a tenth, be it a detail or not.

  static Importance of(const Measure& measure, double from, double to);

  std::partial_ordering operator<=>(const Importance&) const = default;
};

}  // namespace popsim
