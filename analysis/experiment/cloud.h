#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/experiment/variant.h"

namespace popsim {

/// Sets of player traits that could have given a score sheet, all equally likely. Each has a value for each
/// key.
struct PosteriorSample {
  static constexpr int format = 1;
  static constexpr std::size_t fewest_draws = 40;  ///< With fewer, a 95% interval has no ends.

  std::vector<Key> keys;  ///< A player's has the player's name, so that it outlasts a change of order.
  std::vector<Value::List> draws;
  Value::List center{};  ///< The draw that the fitted experiment holds.
  bool fits = true;      ///< If not, they are only the nearest draws.
  std::string digest{};  ///< Of the file that it was read from.

  /// Declares the setting `cloud`, and gives the one that it names, or null. Throws InputError.
  static std::shared_ptr<const PosteriorSample> read(SettingsReader& experiment);
  static std::shared_ptr<const PosteriorSample> of(const Variant& variant);

  /// Its file.
  [[nodiscard]] std::string text() const;

  /// The part that is still in doubt in a variant. What the user has set since the fit is not.
  [[nodiscard]] PosteriorSample open_in(const Variant& variant) const;

  /// The changes that make one of its draws.
  [[nodiscard]] std::vector<Assignment> changes_for(const Value::List& draw) const;
};

}  // namespace popsim
