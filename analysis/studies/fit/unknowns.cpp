// The settings to fit, and their priors.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/studies/fit/sheet_model.h"
#include "sim/base/numbers.h"
#include "sim/base/settings/toml_reader.h"

namespace popsim {
namespace {

constexpr std::size_t max_unknowns = 64;

Value tidy_value(const Setting& setting, double number) {
  if (setting.kind == Setting::Kind::integer) return static_cast<std::int64_t>(std::round(number));
  return parse_number(fmt::format("{:.4g}", number)).value_or(number);
}

/// The plausible range is for one who has the default. How far the guess is from that was a guess too, so a
/// second, independent share of from none to twice that distance is added. The sum has the density of a
/// trapezoid.
Unknown unknown_for(const Setting& setting, const RunSettings& run) {
  Unknown unknown{setting, setting.key};
  if (setting.is_of_player()) {
    unknown.owner = static_cast<Player>(setting.player());
    unknown.key = keys::for_player(setting.key, run.players[setting.player()].name);
  }
  if (!setting.is_numeric()) return unknown;
  const Value::List& plausible = setting.about.plausible;
  const double usual = setting.fallback.number();
  const double low = plausible.empty() ? usual : plausible.front().number();
  const double high = plausible.empty() ? usual : plausible.back().number();
  const double reach = 2 * (setting.value.number() - usual);
  unknown.range = {std::max(setting.limits.low, low + std::min(reach, 0.0)),
                   std::min(setting.limits.high, high + std::max(reach, 0.0))};
  if (reach != 0) unknown.ramp = std::min(high - low, std::abs(reach)) / (high - low + std::abs(reach));
  return unknown;
}

bool is_open(const Unknown& unknown) {
  return unknown.setting.is_numeric() ? unknown.range.low < unknown.range.high
                                      : !unknown.setting.about.plausible.empty();
}

void set_range(Unknown& unknown, const std::string& text, const Origin& origin) {
  const std::size_t dots = text.find("..");
  const std::optional<double> low = parse_number(trim(text.substr(0, dots)));
  const std::optional<double> high =
      dots == std::string::npos ? low : parse_number(trim(text.substr(dots + 2)));
  const Setting& setting = unknown.setting;
  const auto is_allowed = [&](std::optional<double> end) {
    return end && *end >= setting.limits.low && *end <= setting.limits.high &&
           (setting.kind == Setting::Kind::number || *end == std::round(*end));
  };
  if (!setting.is_numeric()) origin.refuse("only a number has a range; give the key alone");
  if (!low || !high || !is_allowed(low) || !is_allowed(high) || *low > *high)
    origin.refuse(fmt::format("give the range as LOW..HIGH, within {}", setting.range()));
  unknown.range = {*low, *high};
  unknown.ramp = 0;
}

void add_freed(std::vector<Unknown>& unknowns, const Value& freed, const ResolvedSettings& resolved,
               const RunSettings& run) {
  const std::vector<std::string> parts = split_outside_quotes(to_plain(freed), '=');
  Key key = parse_key(parts.front(), freed.origin());
  const bool is_everyones = keys::is_of_everyone(key);
  if (keys::is_of_player(key) && !is_everyones)
    key = keys::for_player(key, find_player(keys::owner_of(key), run.names(), freed.origin()));

  bool is_found = false;
  std::vector<std::string> known;
  for (const Setting& setting : resolved.settings) {
    if (setting.about.source == Source::assumed) known.push_back(join(setting.key, "."));
    if (is_everyones && setting.is_of_player()) key = keys::for_player(key, setting.player());
    if (setting.key != key) continue;
    is_found = true;
    if (setting.about.source != Source::assumed)
      freed.origin().refuse("this is no assumed setting, so it isn't fitted; set it to what you play with");
    Unknown unknown = unknown_for(setting, run);
    if (parts.size() > 1) set_range(unknown, parts[1], freed.origin());
    if (parts.size() == 1 && !is_open(unknown))
      freed.origin().refuse(
          setting.is_numeric()
              ? fmt::format("it has no plausible range; give one, as in {}=0..2", parts.front())
              : "it has no plausible alternatives, so it can't be fitted; leave it out");
    const auto earlier = std::ranges::find(unknowns, unknown.key, &Unknown::key);
    (earlier == unknowns.end() ? unknowns.emplace_back() : *earlier) = std::move(unknown);
  }
  if (!is_found) freed.origin().refuse("there is no such setting; " + suggestion(join(key, "."), known));
}

}  // namespace

Value Unknown::at(double quantile) const {
  quantile = std::clamp(quantile, 0.0, 1 - 1e-12);
  if (!setting.is_numeric()) {
    Value::List values = setting.about.plausible;
    if (std::ranges::count(values, setting.value) == 0) values.push_back(setting.value);
    return values[static_cast<std::size_t>(quantile * static_cast<double>(values.size()))];
  }
  const double tail = std::min(quantile, 1 - quantile) * (1 - ramp);
  const double from_end = tail < ramp / 2 ? std::sqrt(2 * ramp * tail) : tail + ramp / 2;
  const double share = quantile < 0.5 ? from_end : 1 - from_end;
  const double span = range.high - range.low;
  return tidy_value(setting, setting.kind == Setting::Kind::integer
                                 ? std::floor(range.low + share * (span + 1))
                                 : range.low + share * span);
}

Value Unknown::typical_of(const Value::List& values, std::span<const double> weights) const {
  if (!setting.is_numeric())
    return *std::ranges::max_element(values, {},
                                     [&](const Value& value) { return std::ranges::count(values, value); });
  double sum = 0;
  for (std::size_t at = 0; at < values.size(); ++at) sum += weights[at] * values[at].number();
  return tidy_value(setting, sum / std::reduce(weights.begin(), weights.end()));
}

std::vector<Unknown> unknowns_of(const Variant& start, const Value::List& freed) {
  const ResolvedSettings resolved = start.resolved_settings();
  std::vector<Unknown> unknowns;
  for (const Setting& setting : resolved.settings) {
    if (!setting.is_of_player() || setting.about.source != Source::assumed) continue;
    // People know what they can count, such as the size of their team.
    if (setting.kind != Setting::Kind::number && setting.value.origin().is_known()) continue;
    if (Unknown unknown = unknown_for(setting, start.run_settings()); is_open(unknown))
      unknowns.push_back(std::move(unknown));
  }
  for (const Value& each : freed) add_freed(unknowns, each, resolved, start.run_settings());
  if (unknowns.empty())
    throw InputError(fmt::format("the players of {} have no assumed traits to fit", start.info().name),
                     Hint{"name an assumed setting with `free` KEY"});
  if (unknowns.size() > max_unknowns)
    throw InputError(fmt::format(
        "that is {} settings to fit, and the limit is {}; free fewer, or give the players fewer traits",
        unknowns.size(), max_unknowns));
  // A repeat of the fit names them in another order.
  std::ranges::sort(unknowns, {}, [&](const Unknown& unknown) { return resolved.find(unknown.setting.key); });
  return unknowns;
}

}  // namespace popsim
