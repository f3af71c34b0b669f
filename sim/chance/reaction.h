#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/chance/distributions.h"

namespace popsim {

class SettingsReader;
class Value;

/// How long a player takes to react: a normal time plus an exponential one, and never below 0.
struct Reaction {
  double mean_ms = 500;
  double sd_ms = 60;
  double tail_ms = 120;
  double delay_ms = 0;  ///< A handicap, added to all that.

  static Reaction read(SettingsReader& player);

  /// The traits of someone of this age, for a profile.
  static Value traits_at_age(int age);

  [[nodiscard]] double draw(std::uint32_t normal_word, std::uint32_t tail_word) const {
    return delay_ms + std::max(0.0, mean_ms + sd_ms * standard_normal(normal_word) +
                                        tail_ms * unit_exponential(tail_word));
  }

  std::partial_ordering operator<=>(const Reaction&) const = default;
};

[[nodiscard]] double read_tie_window(SettingsReader& experiment);

/// The chance of each set of winners of a race, indexed by the set's bits. The winners are the
/// fastest and all within `tie_window_ms` of the fastest.
[[nodiscard]] std::vector<double> race_chances(std::span<const Reaction> racers, double tie_window_ms);

}  // namespace popsim
