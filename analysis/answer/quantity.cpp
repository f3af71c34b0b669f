#include "analysis/answer/quantity.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace popsim {
namespace {

using Unit = Quantity::Unit;

/// Enough decimals to show one or two digits of x.
int decimals_for(double x, int at_least) {
  if (x == 0 || !std::isfinite(x)) return at_least;
  return std::clamp(static_cast<int>(std::ceil(-std::log10(std::abs(x) / 2))), at_least, 9);
}

/// The decimals that leave x this many digits.
int decimals_leaving(int digits, double x) {
  if (x == 0 || !std::isfinite(x)) return 0;
  return std::clamp(digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(x)))), 0, 9);
}

double scale_of(Unit unit) { return unit == Unit::number || unit == Unit::change ? 1 : 100; }

const char* suffix_of(Unit unit) {
  return unit == Unit::share_change || unit == Unit::share_gap ? " percentage points" : "";
}

/// `value` is scaled already. Rounding never makes a share read as none or all.
std::string figure(double value, Unit unit, int decimals) {
  if (value == 0 || (value == std::round(value) && scale_of(unit) == 1)) decimals = 0;
  if (unit == Unit::share) {
    const double from_an_end = std::min(value, 100 - value);
    if (from_an_end > 0 && from_an_end < std::pow(10, -decimals)) decimals = decimals_for(from_an_end, 1);
    return fmt::format("{:.{}f}%", value, decimals);
  }
  if (std::round(value * std::pow(10, decimals)) == 0) value = 0;  // so that none reads as -0
  const bool has_sign = value > 0 && (unit == Unit::change || unit == Unit::share_change);
  return fmt::format("{}{:.{}f}", has_sign ? "+" : "", value, decimals);
}

}  // namespace

std::string Quantity::precise() const {
  if (std::isnan(value.value)) return "undefined";
  const double scale = scale_of(unit);
  const double scaled = scale * value.value;
  const double reach = scale * value.half_width();
  const int usable = scale > 1 ? std::max(1, decimals_leaving(2, scaled)) : decimals_leaving(3, scaled);
  if (std::isnan(reach) || reach == 0) return figure(scaled, unit, usable) + suffix_of(unit);

  const int supported = decimals_for(reach, 1);
  const int decimals = scaled == 0 ? std::min(supported, 3) : std::min(usable, supported);
  const double last_digit = std::pow(10, -decimals);
  const std::string head = figure(scaled, unit, decimals);
  if (reach < last_digit || std::abs(scale * (value.high - value.value) - reach) <= reach / 5)
    return fmt::format("{} ± {:.{}f}{}", head, std::max(reach, last_digit), decimals, suffix_of(unit));
  return fmt::format("{0}{1} ({2:.{4}f} to {3:.{4}f})", head, suffix_of(unit), scale * value.low,
                     scale * value.high, decimals);
}

std::string Quantity::rough(double other) const {
  if (std::isnan(value.value)) return "undefined";
  const double scale = scale_of(unit);
  const double scaled = scale * value.value;
  int decimals = decimals_leaving(2, scaled);
  if (const double apart = std::abs(scaled - scale * other); apart > 0) {
    // At least 3 in the last digit. Percentages are whole from 10 apart, and other figures from 10 up.
    const int least = scale > 1 ? static_cast<int>(apart < 10)
                                : decimals_leaving(2, std::max(std::abs(scaled), std::abs(other)));
    decimals = std::min(std::max(decimals_leaving(1, apart / 3), least), 4);
  }
  return figure(scaled, unit, decimals) + suffix_of(unit);
}

std::string Quantity::range() const {
  const double scale = scale_of(unit);
  const int decimals = decimals_leaving(1, scale * (value.high - value.low) / 2);
  const auto end = [&](double at) {
    const double scaled = scale * at;
    if (unit == Unit::share && decimals == 0 && (scaled < 0.5 || scaled > 99.5))
      return std::string(scaled < 0.5 ? "under 1%" : "over 99%");
    return figure(scaled, unit, std::min(decimals, 3));
  };
  const std::string low = end(value.low);
  const std::string high = end(value.high);
  return (low == high ? low : low + " to " + high) + suffix_of(unit);
}

std::string as_odds(double share, bool names_games) {
  struct Fraction {
    int wins;
    int games;
    const char* of_wins;
    const char* of_games;
  };
  static constexpr auto fractions = std::to_array<Fraction>({{1, 200, "one", "two hundred"},
                                                             {1, 100, "one", "a hundred"},
                                                             {1, 50, "one", "fifty"},
                                                             {1, 40, "one", "forty"},
                                                             {1, 30, "one", "thirty"},
                                                             {1, 20, "one", "twenty"},
                                                             {1, 15, "one", "fifteen"},
                                                             {1, 10, "one", "ten"},
                                                             {1, 8, "one", "eight"},
                                                             {1, 7, "one", "seven"},
                                                             {1, 6, "one", "six"},
                                                             {1, 5, "one", "five"},
                                                             {1, 4, "one", "four"},
                                                             {3, 10, "three", "ten"},
                                                             {1, 3, "one", "three"},
                                                             {2, 5, "two", "five"},
                                                             {1, 2, "one", "two"},
                                                             {3, 5, "three", "five"},
                                                             {2, 3, "two", "three"},
                                                             {7, 10, "seven", "ten"},
                                                             {3, 4, "three", "four"},
                                                             {4, 5, "four", "five"},
                                                             {9, 10, "nine", "ten"},
                                                             {19, 20, "nineteen", "twenty"},
                                                             {99, 100, "ninety-nine", "a hundred"}});
  if (share < 0.0035) return names_games ? "hardly any games" : "hardly any";
  const Fraction* nearest = fractions.data();
  const auto miss = [&](const Fraction& each) {
    return std::abs(share - static_cast<double>(each.wins) / each.games);
  };
  for (const Fraction& each : fractions) nearest = miss(each) < miss(*nearest) ? &each : nearest;
  const char* noun = nearest->wins == 1 ? " game" : " games";
  return fmt::format("{}{}{} in {}", names_games ? "about " : "", nearest->of_wins, names_games ? noun : "",
                     nearest->of_games);
}

}  // namespace popsim
