#pragma once

#include <cmath>
#include <limits>

namespace popsim {

inline constexpr double usual_confidence = 0.95;
inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A value and its confidence interval. Any of the three may be undefined.
struct Estimate {
  double value = undefined;
  double low = undefined;
  double high = undefined;

  [[nodiscard]] double half_width() const { return (high - low) / 2; }
};

[[nodiscard]] inline Estimate shifted(Estimate estimate, double by) {
  return {estimate.value + by, estimate.low + by, estimate.high + by};
}

/// Whether one estimate's interval lies wholly below another's.
[[nodiscard]] inline bool is_surely_below(const Estimate& lower, const Estimate& higher) {
  return lower.high < higher.low;
}
[[nodiscard]] inline bool are_apart(const Estimate& one, const Estimate& other) {
  return is_surely_below(one, other) || is_surely_below(other, one);
}

/// The level at which each of several intervals must hold for all to hold together (Bonferroni).
[[nodiscard]] inline double bonferroni(double intervals, double confidence = usual_confidence) {
  return 1 - (1 - confidence) / (intervals > 1 ? intervals : 1);
}

/// How many standard errors a two-sided interval reaches, when the error is known.
[[nodiscard]] double z_critical(double confidence);

/// Student's interval. It has no ends without a degree of freedom.
[[nodiscard]] Estimate student_interval(double value, double standard_error, double degrees_of_freedom,
                                        double confidence);

/// That two rates never differed in n trials shows only that they differ in under about 3 in n, so an
/// interval on their difference is never narrower than that.
[[nodiscard]] Estimate with_rule_of_three(Estimate difference, double trials, double confidence);

/// Wilson's score interval. Successes may be fractional, as shared wins are.
[[nodiscard]] Estimate wilson_interval(double successes, double trials, double confidence = usual_confidence);

/// Wilson's, with Poisson's bound for a count of up to 3 (Brown, Cai and DasGupta, 2001). Without that, a 95%
/// interval covers some rare rates only 84% of the time.
[[nodiscard]] Estimate rate_interval(double successes, double trials, double confidence = usual_confidence);

}  // namespace popsim
