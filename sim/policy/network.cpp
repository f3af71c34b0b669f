#include "sim/policy/network.h"

// Every processor must learn the same weights, so each step here is one that IEEE 754 defines exactly, in an
// order that no vector width changes. Eigen would otherwise take roots by an approximate instruction.
#define EIGEN_FAST_MATH 0
#include <Eigen/Core>

#include "sim/base/indexed.h"
#include "sim/lanes/instruction_sets.h"
#include "sim/policy/exponential.h"

namespace popsim::learn {
namespace {

using Units = Eigen::Array<float, hidden_units, 1>;

Eigen::Map<Units, Eigen::Aligned16> units(Row& row) {
  return Eigen::Map<Units, Eigen::Aligned16>(row.of.data());
}
Eigen::Map<const Units, Eigen::Aligned16> units(const Row& row) {
  return Eigen::Map<const Units, Eigen::Aligned16>(row.of.data());
}

Units sum_of(const Network& network, std::span<const Fact> facts, Units sum = Units::Zero()) {
  for (const Fact fact : facts) sum += units(network.rows[index(fact)]);
  return sum;
}

/// Eigen's own sum() takes the terms in an order that depends on the width of the vectors.
float score_of(const Network& network, const Units& sum) {
  static_assert(hidden_units == 32);
  const Units terms = sum.max(0.0F) * units(network.rows.back());
  const auto pair = [&](int first) { return terms.segment<4>(first) + terms.segment<4>(first + 4); };
  const Eigen::Array4f four = (pair(0) + pair(8)) + (pair(16) + pair(24));
  return (four[0] + four[2]) + (four[1] + four[3]);
}

/// The same sums and score, bit for bit, in the compiler's own vectors.
class Sum {
 public:
  [[nodiscard]] Sum plus(std::span<const Row> rows, std::span<const Fact> facts) const {
    Sum sum = *this;
    for (const Fact fact : facts) {
#pragma GCC unroll 4
      for (int part = 0; part < parts; ++part) sum.parts_[part] += part_of(rows[index(fact)], part);
    }
    return sum;
  }

  [[nodiscard]] float score(const Row& weights) const {
    const auto pair = [&](int part) {
      const Eight terms = (parts_[part] > 0 ? parts_[part] : 0) * part_of(weights, part);
      return __builtin_shufflevector(terms, terms, 0, 1, 2, 3) +
             __builtin_shufflevector(terms, terms, 4, 5, 6, 7);
    };
    const auto four = (pair(0) + pair(1)) + (pair(2) + pair(3));
    return (four[0] + four[2]) + (four[1] + four[3]);
  }

 private:
  using Eight [[gnu::vector_size(32), gnu::may_alias]] = float;
  static constexpr int parts = hidden_units / 8;

  static const Eight& part_of(const Row& row, int part) {
    return reinterpret_cast<const Eight*>(
        row.of.data())[part];  // NOLINT(*-reinterpret-cast): rows are aligned
  }

  Eight parts_[parts]{};  // NOLINT(*-avoid-c-arrays): a template would drop the type's attributes
};

/// Adds the gradient for the last row, and returns that for the sum.
Units back_through(const Network& network, const Units& sum, float slope, Gradient& gradient) {
  const Units active = sum.max(0.0F);
  units(gradient.rows.back()) += slope * active;
  gradient.is_touched.back() = 1;
  // 1 where a unit is active. Eigen 3.4 doesn't vectorize a comparison.
  const Units gate = (active * 1e30F).min(1.0F);
  return slope * gate * units(network.rows.back());
}

void spread(std::span<const Fact> facts, const Units& slope, Gradient& gradient) {
  // A store of a byte might change the vectors themselves, for all that the compiler knows.
  const std::span rows(gradient.rows);
  const std::span is_touched(gradient.is_touched);
  for (const Fact fact : facts) {
    units(rows[index(fact)]) += slope;
    is_touched[index(fact)] = 1;
  }
}

}  // namespace

// Playing spends a third of its time here. Eigen's vectors are fixed when it is compiled, and these are not.
void Network::score_moves(const Observation& observation, std::span<float> scores) const {
  run_tuned([&] {
    const Sum view = Sum().plus(rows, observation.of_view());
    for (int move = 0; move < observation.moves(); ++move)
      scores[move] = view.plus(rows, observation.of_move(move)).score(rows.back());
  });
}

[[gnu::flatten]] float Network::fit_chance(const Observation& observation, float target,
                                           Gradient& gradient) const {
  const Units sum = sum_of(*this, observation.of_view());
  const float chance = 1 / (1 + exponential(-score_of(*this, sum)));
  spread(observation.of_view(), back_through(*this, sum, target - chance, gradient), gradient);
  return chance;
}

[[gnu::flatten]] void Network::add_move_gradients(const Observation& observation,
                                                  std::span<const float> slopes, Gradient& gradient) const {
  const Units view = sum_of(*this, observation.of_view());
  Units view_slope = Units::Zero();
  for (int move = 0; move < observation.moves(); ++move) {
    if (slopes[move] == 0) continue;
    const Units slope =
        back_through(*this, sum_of(*this, observation.of_move(move), view), slopes[move], gradient);
    spread(observation.of_move(move), slope, gradient);
    view_slope += slope;
  }
  spread(observation.of_view(), view_slope, gradient);
}

void Adam::step(Network& network, std::span<Gradient> gradients, float rate) {
  constexpr float keep_mean = 0.9F;
  constexpr float keep_square = 0.999F;
  // Keeps the averages of a row that is seldom touched from going subnormal, which is slow.
  constexpr float tiny = 1e-20F;
  mean_bias_ = std::max(mean_bias_ * keep_mean, tiny);
  square_bias_ = std::max(square_bias_ * keep_square, tiny);
  const float size = rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_);

  for (std::size_t row = 0; row < network.rows.size(); ++row) {
    Units slope = Units::Zero();
    for (Gradient& gradient : gradients) {
      if (std::exchange(gradient.is_touched[row], 0) == 0) continue;
      slope += units(gradient.rows[row]);
      units(gradient.rows[row]).setZero();
      has_moved_[row] = 1;
    }
    if (!has_moved(row)) continue;
    auto mean = units(mean_[row]);
    auto square = units(square_[row]);
    mean = keep_mean * mean + (1 - keep_mean) * slope + tiny;
    square = keep_square * square + (1 - keep_square) * slope.square() + tiny;
    units(network.rows[row]) += size * mean / (square.sqrt() + 1e-4F);
  }
}

}  // namespace popsim::learn
