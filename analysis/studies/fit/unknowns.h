#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/experiment/variant.h"

namespace popsim {

/// A setting to be fitted, and what it may be before the sheet is seen.
struct Unknown {
  Setting setting;  ///< Its value is the starting guess.
  Key key;          ///< With the player's name, if it is a trait.
  std::optional<Player> owner{};
  Limits range{};  ///< Of a number.
  /// The share of the range over which the density rises from nothing, and again over which it falls. At most
  /// half.
  double ramp = 0;

  /// The value at a quantile of the prior.
  [[nodiscard]] Value at(double quantile) const;
  /// One value for many: their weighted mean, or else the commonest.
  [[nodiscard]] Value typical_of(const Value::List& values, std::span<const double> weights) const;
};

/// Each player's assumed traits, and the settings that `freed` names as KEY or KEY=LOW..HIGH. Throws
/// InputError.
[[nodiscard]] std::vector<Unknown> unknowns_of(const Variant& start, const Value::List& freed);

}  // namespace popsim
