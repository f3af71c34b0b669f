#pragma once

// Bounds for tests of statistics, all from the standard error.

#include <cmath>

#include "tests/support/support.h"

namespace popsim::test {

// The ends of a 95% interval are too near for a test of a gain, which one run in 40 would pass with none.
inline double at_least(const Estimate& figure) { return figure.value - tolerated_errors * error_of(figure); }
inline double at_most(const Estimate& figure) { return figure.value + tolerated_errors * error_of(figure); }

/// The least share of so many independent 95% intervals that must cover the truth. It allows three standard
/// errors, since more would take very many runs to catch intervals that are too narrow.
inline double least_coverage(double runs) {
  const double least = 0.95 - 3 * std::sqrt(0.95 * 0.05 / runs);
  REQUIRE(least > 0.89);  // Or else the runs are too few to test anything.
  return least;
}

}  // namespace popsim::test
