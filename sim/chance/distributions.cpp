#include "sim/chance/distributions.h"

#include <boost/math/special_functions/erf.hpp>

#include <numbers>

namespace popsim {

double normal_quantile(double chance) {
  // Boost would otherwise work in long double, which differs between processors.
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * chance, InDouble());
}

QuantileTable::QuantileTable(double (*quantile)(double), unsigned low_tail)
    : quantile_(quantile), low_tail_(low_tail) {
  for (unsigned knot = low_tail; knot <= segments - tail; ++knot) {
    knots_[knot] = static_cast<float>(quantile(static_cast<double>(knot) / segments));
  }
}

const QuantileTable& QuantileTable::standard_normal() {
  static const QuantileTable table(normal_quantile, tail);
  return table;
}

const QuantileTable& QuantileTable::unit_exponential() {
  static const QuantileTable table([](double chance) { return -std::log1p(-chance); }, 0);
  return table;
}

}  // namespace popsim
