#pragma once

// The standard library's distributions differ between its implementations, so the engine has its own.

#include <array>
#include <cmath>
#include <cstdint>

namespace popsim {

[[nodiscard]] double normal_quantile(double chance);
[[nodiscard]] inline double normal_cdf(double z) { return 0.5 * std::erfc(-z * std::sqrt(0.5)); }
[[nodiscard]] inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// Turns a word into a draw from a continuous distribution, by interpolating its quantiles. The
/// outer 1/64 at an unbounded end is computed in full, which keeps the error under 1e-6 in probability.
class QuantileTable {
 public:
  static const QuantileTable& standard_normal();
  static const QuantileTable& unit_exponential();

  [[nodiscard]] double draw(std::uint32_t word) const {
    const std::size_t segment = word >> fraction_bits;
    if (segment < low_tail_ || segment >= segments - tail) [[unlikely]]
      return quantile_((word + 0.5) * 0x1p-32);
    const float fraction = static_cast<float>(word & ((1U << fraction_bits) - 1)) / (1U << fraction_bits);
    return knots_[segment] + fraction * (knots_[segment + 1] - knots_[segment]);
  }

 private:
  static constexpr unsigned fraction_bits = 20;
  static constexpr unsigned segments = 1U << (32 - fraction_bits);
  static constexpr unsigned tail = segments / 64;

  QuantileTable(double (*quantile)(double), unsigned low_tail);

  double (*quantile_)(double);
  unsigned low_tail_;
  std::array<float, segments + 1> knots_{};
};

}  // namespace popsim
