#include "analysis/statistics/intervals.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <map>

#include "sim/chance/distributions.h"

namespace popsim {
namespace {

double student_reach(double degrees_of_freedom, double confidence) {
  // A table asks for the same few quantiles many times over, and they are slow to find.
  thread_local std::map<std::pair<double, double>, double> known;
  if (known.size() > 1000) known.clear();
  const auto [answer, is_new] = known.try_emplace({degrees_of_freedom, confidence});
  if (is_new) {
    answer->second = boost::math::quantile(
        boost::math::complement(boost::math::students_t(degrees_of_freedom), (1 - confidence) / 2));
  }
  return answer->second;
}

}  // namespace

double z_critical(double confidence) { return -normal_quantile((1 - confidence) / 2); }

Estimate student_interval(double value, double standard_error, double degrees_of_freedom, double confidence) {
  if (degrees_of_freedom < 1) return {.value = value};
  const double reach = student_reach(degrees_of_freedom, confidence) * standard_error;
  return {value, value - reach, value + reach};
}

Estimate with_rule_of_three(Estimate difference, double trials, double confidence) {
  const double unseen = -std::log(1 - confidence) / trials;
  return {difference.value, std::min(difference.low, difference.value - unseen),
          std::max(difference.high, difference.value + unseen)};
}

Estimate wilson_interval(double successes, double trials, double confidence) {
  if (trials <= 0) return {};
  const double z = z_critical(confidence);
  const double middle = (successes + z * z / 2) / (trials + z * z);
  const double reach =
      z * std::sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z);
  return {successes / trials, successes <= 0 ? 0 : std::max(0.0, middle - reach),
          successes >= trials ? 1 : std::min(1.0, middle + reach)};
}

Estimate rate_interval(double successes, double trials, double confidence) {
  const auto is_rare = [](double count) { return count > 0 && count <= 3; };
  const auto least_rate = [&](double count) {
    return boost::math::gamma_p_inv(count, 1 - confidence) / trials;
  };
  Estimate rate = wilson_interval(successes, trials, confidence);
  if (is_rare(successes)) rate.low = std::min(rate.low, least_rate(successes));
  if (is_rare(trials - successes)) rate.high = std::max(rate.high, 1 - least_rate(trials - successes));
  return rate;
}

}  // namespace popsim
