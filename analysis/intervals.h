#pragma once

#include <limits>

namespace popsim {

inline constexpr double usual_confidence = 0.95;
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// A value and its confidence interval. Any of the three may be undefined.
struct Estimate {
  double value = undefined;
  double low = undefined;
  double high = undefined;

  [[nodiscard]] double half_width() const { return (high - low) / 2; }
  [[nodiscard]] bool excludes(double x) const { return low > x || high < x; }
};

/// The level at which each of several intervals must hold for all to hold together (Bonferroni).
[[nodiscard]] inline double each_of(double intervals, double confidence = usual_confidence) {
  return 1 - (1 - confidence) / (intervals > 1 ? intervals : 1);
}

/// How many standard errors a two-sided interval reaches, when the error is known.
[[nodiscard]] double normal_reach(double confidence);

/// Student's interval. It has no ends without a degree of freedom.
[[nodiscard]] Estimate student_interval(double value, double standard_error, double degrees_of_freedom,
                                        double confidence);

/// Wilson's score interval. Successes may be fractional, as shared wins are.
[[nodiscard]] Estimate wilson_interval(double successes, double trials, double confidence = usual_confidence);

}  // namespace popsim
