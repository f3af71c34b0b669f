#include "analysis/studies/common/wording.h"

#include <fmt/core.h>

#include "sim/base/settings/players.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

/// Enough decimals to show one or two digits of x.
int decimals_for(double x, int at_least) {
  if (x == 0 || !std::isfinite(x)) return at_least;
  return std::clamp(static_cast<int>(std::ceil(-std::log10(std::abs(x) / 2))), at_least, 9);
}

/// The decimals that leave x this many digits.
int decimals_leaving(int digits, double x) {
  return x == 0 ? digits
                : std::clamp(digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(x)))), 0, 9);
}

std::string with_decimals(double value, const Measure& measure, int decimals) {
  if (std::isnan(value)) return "undefined";
  if (!measure.is_share()) return fmt::format("{:.{}f}", value, value == std::round(value) ? 0 : decimals);
  // Neither end of the scale is reached by rounding.
  return std::min(value, 1 - value) < std::pow(10, -2 - decimals) && value > 0 && value < 1
             ? percent(value)
             : fmt::format("{:.{}f}%", 100 * value, value == 0 ? 0 : decimals);
}

std::string with_interval(Estimate estimate, bool is_share, bool is_change) {
  if (std::isnan(estimate.value)) return "undefined";
  const double scale = is_share ? 100 : 1;
  const double value = scale * estimate.value;
  const double reach = scale * estimate.half_width();
  const int usable = is_share ? std::max(1, decimals_leaving(2, value)) : decimals_leaving(3, value);
  const bool is_whole = value == std::round(value);
  const int supported = decimals_for(reach, std::isnan(reach) && !is_whole ? 2 : static_cast<int>(!is_whole));
  const int decimals = std::min(usable, reach == 0 && !is_whole ? usable : supported);
  const double last_digit = std::pow(10, -decimals);
  const auto number = [&](double x) { return fmt::format("{:.{}f}", x, decimals); };

  const std::string head =
      (is_change && value > 0 ? "+" : "") + number(value) + (is_share && !is_change ? "%" : "");
  const char* unit = is_share && is_change ? " points" : "";
  if (std::isnan(reach) || reach == 0) return head + unit;
  if (reach < last_digit || std::abs(scale * (estimate.high - estimate.value) - reach) <= reach / 5)
    return fmt::format("{} ± {}{}", head, number(std::max(reach, last_digit)), unit);
  return fmt::format("{}{} ({} to {})", head, unit, number(scale * estimate.low),
                     number(scale * estimate.high));
}

}  // namespace

std::string percent(double share) {
  return fmt::format("{:.{}f}%", 100 * share, decimals_for(100 * std::min(share, 1 - share), 1));
}

std::string whole_percent(double share) {
  if (share < 0.005) return "under 1%";
  return share > 0.995 ? "over 99%" : fmt::format("{:.0f}%", 100 * share);
}

std::string worded(double value, const Measure& measure) {
  if (std::isnan(value)) return "undefined";
  if (measure.is_share()) return percent(value);
  return with_decimals(value, measure, decimals_leaving(3, value));
}

std::string rough(double value, const Measure& measure) {
  if (std::isnan(value)) return "undefined";
  return with_decimals(value, measure, decimals_leaving(2, measure.is_share() ? 100 * value : value));
}

std::string rough(double value, double other, const Measure& measure) {
  const double apart = std::abs(value - other) * (measure.is_share() ? 100 : 1);
  if (!(apart > 0)) return rough(value, measure);
  // At least 3 in the last digit. Percentages are whole from 10 points apart, and other figures from 10 up.
  const int least = measure.is_share() ? static_cast<int>(apart < 10)
                                       : decimals_leaving(2, std::max(std::abs(value), std::abs(other)));
  const int decimals = std::max(decimals_leaving(1, apart / 3), least);
  return with_decimals(value, measure, std::min(decimals, 4));
}

std::string subject_of(const RunSettings& run, int player) {
  const std::string& name = run.players[player].name;
  const bool is_bare = run.game->info().player_noun == "player" || name == default_player_name(player) ||
                       name.starts_with("Team ");
  return is_bare ? name : capitalized(run.game->info().player_noun) + " " + name;
}

std::string worded(const Estimate& estimate, const Measure& measure) {
  return with_interval(estimate, measure.is_share(), false);
}

std::string worded_change(const Estimate& change, bool is_share) {
  return with_interval(change, is_share, true);
}

std::string names_of_players(const RunSettings& run, const std::vector<int>& players) {
  std::vector<std::string> names;
  names.reserve(players.size());
  for (const int player : players) names.push_back(subject_of(run, player));
  return listed(names, "and");
}

std::string name_and_team(const Entrant& player) {
  return player.team.empty() ? player.name : fmt::format("{} (team {})", player.name, player.team);
}

}  // namespace popsim
