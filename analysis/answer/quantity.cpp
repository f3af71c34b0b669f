#include "analysis/answer/quantity.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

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
  if (std::abs(value) < 1e-9) value = 0;  // Arithmetic leaves dust.
  if (value == 0 || (value == std::round(value) && scale_of(unit) == 1)) decimals = 0;
  if (unit == Unit::share) {
    const double from_an_end = std::min(std::abs(value), 100 - value);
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

std::string in_words(int number) {
  static const std::map<int, const char*> names = {
      {1, "one"},      {2, "two"},          {3, "three"},       {4, "four"},         {5, "five"},
      {6, "six"},      {7, "seven"},        {8, "eight"},       {9, "nine"},         {10, "ten"},
      {15, "fifteen"}, {19, "nineteen"},    {20, "twenty"},     {30, "thirty"},      {40, "forty"},
      {50, "fifty"},   {99, "ninety-nine"}, {100, "a hundred"}, {200, "two hundred"}};
  return names.at(number);
}

std::string as_odds(double share, bool names_games) {
  static constexpr auto fractions = std::to_array<std::pair<int, int>>(
      {{1, 200}, {1, 100}, {1, 50}, {1, 40}, {1, 30}, {1, 20},  {1, 15},  {1, 10}, {1, 8},
       {1, 7},   {1, 6},   {1, 5},  {1, 4},  {3, 10}, {1, 3},   {2, 5},   {1, 2},  {3, 5},
       {2, 3},   {7, 10},  {3, 4},  {4, 5},  {9, 10}, {19, 20}, {99, 100}});
  if (share < 0.0035) return names_games ? "hardly any games" : "hardly any";
  const auto [wins, games] = std::ranges::min(fractions, {}, [&](const auto& each) {
    return std::abs(share - static_cast<double>(each.first) / each.second);
  });
  if (!names_games) return in_words(wins) + " in " + in_words(games);
  return fmt::format("about {} game{} in {}", in_words(wins), wins == 1 ? "" : "s", in_words(games));
}

}  // namespace popsim
