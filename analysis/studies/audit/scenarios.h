#pragma once

#include <string>
#include <vector>

#include "analysis/experiment/variant.h"

namespace popsim {

/// An experiment's variants under other assumptions.
struct Scenario {
  std::string setting;            ///< The one that is moved, or "joint" if all are.
  Value value;                    ///< Its value, the shift of a trait, or the number of a joint sample.
  std::vector<Assignment> moves;  ///< As made to the first variant.
  std::vector<Variant> variants;
  Key key;                 ///< Of the setting. Empty if all are moved, or a strategy is.
  std::string strategy{};  ///< The one whose players take up another, unless everyone does.
};

struct Scenarios {
  static constexpr const char* joint = "joint";

  std::vector<Scenario> playable;
  std::vector<Scenario> impossible;  ///< The scenarios that don't fit the other settings.

  /// Moves each assumed setting to the ends of its plausible range or to each alternative, and then all
  /// at once in a Latin hypercube. It also has the players take up each other strategy. Traits are shifted,
  /// so players keep their differences. What the variants differ in is the question being asked, and stays as
  /// it is.
  static Scenarios of(const std::vector<Variant>& variants, std::size_t joint_samples);
};

}  // namespace popsim
