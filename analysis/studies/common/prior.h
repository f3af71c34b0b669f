// How the players might really play, given only the experiment's guess about them.
#pragma once

#include <optional>
#include <span>

#include "analysis/experiment/variant.h"

namespace popsim {

/// A setting that is in doubt, and what it may be before any real game is seen.
struct Unknown {
  Setting setting;  ///< Its value is the starting guess.
  Key key;          ///< With the player's name, if it is a trait.
  std::optional<Player> owner{};
  Limits range{};  ///< Of a number.
  /// If so, the guess is the median, and a tenth of the prior lies beyond each end of the range. Otherwise
  /// the prior is uniform over the range.
  bool has_tails = false;

  /// The value at a quantile of the prior.
  [[nodiscard]] Value at(double quantile) const;
  /// One value for many: their weighted mean, or else the commonest.
  [[nodiscard]] Value typical_of(const Value::List& values, std::span<const double> weights) const;
};

/// Each player's assumed traits.
[[nodiscard]] std::vector<Unknown> unknown_traits(const Variant& start);

/// Those, and the settings that `freed` names as KEY or KEY=LOW..HIGH. Throws InputError.
[[nodiscard]] std::vector<Unknown> unknowns_of(const Variant& start, const Value::List& freed);

}  // namespace popsim
