#pragma once

#include "sim/policy/features.h"

namespace popsim::learn {

inline constexpr int hidden_units = 32;

struct alignas(64) Row {
  std::array<float, hidden_units> of{};
  bool operator==(const Row&) const = default;
};

/// Of a network. A few games touch few of its rows, so those are marked.
struct Gradient {
  explicit Gradient(std::size_t size) : rows(size), is_touched(size) {}

  std::vector<Row> rows;
  std::vector<std::uint8_t> is_touched;
};

/// One hidden layer over facts that either hold or don't: it sums the rows of those that hold, rectifies the
/// sum, and weighs it by the last row.
struct Network {
  explicit Network(const Layout& layout) : rows(layout.rows() + 1) {}

  /// Each move is scored with the view's facts and its own.
  void score_moves(const Observation& observation, std::span<float> scores) const;

  /// Adds the gradient of those scores, times their slopes.
  void add_move_gradients(const Observation& observation, std::span<const float> slopes,
                          Gradient& gradient) const;

  /// Takes the view's score as log-odds, and returns the chance. Adds the gradient that brings it nearer the
  /// target.
  float fit_chance(const Observation& observation, float target, Gradient& gradient) const;

  std::vector<Row> rows;
};

/// Adam (Kingma and Ba, 2015), going uphill.
class Adam {
 public:
  explicit Adam(const Network& network)
      : mean_(network.rows.size()), square_(network.rows.size()), has_moved_(network.rows.size()) {}

  /// Steps along the sum of the gradients, taken in order, and leaves them empty.
  void step(Network& network, std::span<Gradient> gradients, float rate);

  [[nodiscard]] bool has_moved(std::size_t row) const { return has_moved_[row] != 0; }

 private:
  std::vector<Row> mean_;
  std::vector<Row> square_;
  std::vector<std::uint8_t> has_moved_;
  float mean_bias_ = 1;
  float square_bias_ = 1;
};

}  // namespace popsim::learn
