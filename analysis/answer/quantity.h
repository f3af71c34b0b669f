#pragma once

// The one way to write a number for people.

#include <cstdint>
#include <string>

#include "analysis/statistics/intervals.h"
#include "analysis/statistics/measure.h"

namespace popsim {

struct Quantity {
  enum class Unit : std::uint8_t {
    number,
    share,         ///< From 0 to 1, and written as a percentage.
    change,        ///< Of a number, and written with its sign.
    share_change,  ///< Written with its sign, in percentage points.
    share_gap,     ///< The same without a sign.
  };

  Quantity(Estimate estimate, Unit of) : value(estimate), unit(of) {}
  /// Without an interval.
  Quantity(double exact, Unit of = Unit::number) : value{exact}, unit(of) {}

  static Quantity of(auto value, const Measure& measure) {
    if (measure.topic == Measure::Topic::skill) return {value, Unit::share_change};  // from a fair share
    return {value, measure.is_share() ? Unit::share : Unit::number};
  }
  static Quantity change_in(auto value, const Measure& measure) {
    return {value, measure.is_share() ? Unit::share_change : Unit::change};
  }

  /// For a table: "24.1% ± 0.1", "12 (12 to 13)" if the interval is lopsided, or "12.4" if there is none. It
  /// has no more digits than the interval supports, or than a reader can use.
  [[nodiscard]] std::string precise() const;

  /// For a sentence, with no interval: "24%", "5.5%" or "12". Set against another value, it has the digits
  /// that it takes to tell the two apart.
  [[nodiscard]] std::string rough(double other = undefined) const;

  /// The ends of the interval, for a sentence: "12% to 31%".
  [[nodiscard]] std::string range() const;

  Estimate value;
  Unit unit;
};

[[nodiscard]] inline Quantity share(auto value) { return {value, Quantity::Unit::share}; }
[[nodiscard]] inline Quantity share_change(auto value) { return {value, Quantity::Unit::share_change}; }
[[nodiscard]] inline Quantity share_gap(auto value) { return {value, Quantity::Unit::share_gap}; }

/// A small or a round number: "three".
[[nodiscard]] std::string in_words(int number);

/// A share as a family says it: "about one game in three", or without `names_games`, "one in three".
[[nodiscard]] std::string as_odds(double share, bool names_games = true);

}  // namespace popsim
