#include "analysis/studies/common/prior.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/base/numbers.h"
#include "sim/base/settings/toml_reader.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr std::size_t max_unknowns = 64;

Value tidy_value(const Setting& setting, double number) {
  if (setting.kind == Setting::Kind::integer) return static_cast<std::int64_t>(std::round(number));
  return parse_number(fmt::format("{:.4g}", number)).value_or(number);
}

/// A time, and whatever else is surely above 0, varies by ratios.
bool varies_by_ratios(const Setting& setting) {
  const Value::List& plausible = setting.about.plausible;
  return setting.limits.low >= 0 && setting.limits.high > 1 && setting.value.number() > 0 &&
         !plausible.empty() && plausible.front().number() > 0 && setting.fallback.number() > 0;
}

double to_scale(const Setting& setting, double value) {
  return varies_by_ratios(setting) ? std::log(value) : value;
}
double from_scale(const Setting& setting, double value) {
  return std::clamp(varies_by_ratios(setting) ? std::exp(value) : value, setting.limits.low,
                    setting.limits.high);
}

/// The plausible range is for one who has the default, and moves with the guess. How far the guess is from
/// the default was a guess too, so half that distance is an independent doubt on each side.
Unknown unknown_for(const Setting& setting, const RunSettings& run) {
  Unknown unknown{setting, setting.key};
  if (setting.is_of_player()) {
    unknown.owner = static_cast<Player>(setting.player());
    unknown.key = keys::for_player(setting.key, run.players[setting.player()].name);
  }
  if (!setting.is_numeric()) return unknown;
  const Value::List& plausible = setting.about.plausible;
  const double usual = to_scale(setting, setting.fallback.number());
  const double guess = to_scale(setting, setting.value.number());
  const auto reach = [&](const Value& end) {
    return std::hypot(to_scale(setting, end.number()) - usual, (guess - usual) / 2);
  };
  unknown.range = {
      from_scale(setting, guess - reach(plausible.empty() ? setting.fallback : plausible.front())),
      from_scale(setting, guess + reach(plausible.empty() ? setting.fallback : plausible.back()))};
  unknown.has_tails = setting.kind == Setting::Kind::number;
  if (!unknown.has_tails) unknown.range = {std::round(unknown.range.low), std::round(unknown.range.high)};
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
  unknown.has_tails = false;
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
  if (has_tails) {
    // Each half is a logistic distribution's, which has a tenth beyond log-odds of 9 to 1.
    const double guess = to_scale(setting, setting.value.number());
    const double end = to_scale(setting, quantile < 0.5 ? range.low : range.high);
    const double tail = std::max(std::min(quantile, 1 - quantile), 1e-4);
    return tidy_value(setting,
                      from_scale(setting, guess + (end - guess) * std::log(1 / tail - 1) / std::log(9)));
  }
  const double span = range.high - range.low;
  return tidy_value(setting, setting.kind == Setting::Kind::integer
                                 ? std::floor(range.low + quantile * (span + 1))
                                 : range.low + quantile * span);
}

Value Unknown::typical_of(const Value::List& values, std::span<const double> weights) const {
  if (!setting.is_numeric())
    return *std::ranges::max_element(values, {},
                                     [&](const Value& value) { return std::ranges::count(values, value); });
  double sum = 0;
  for (std::size_t at = 0; at < values.size(); ++at) sum += weights[at] * values[at].number();
  return tidy_value(setting, sum / std::reduce(weights.begin(), weights.end()));
}

std::vector<Unknown> unknown_traits(const Variant& start) {
  std::vector<Unknown> unknowns;
  for (const Setting& setting : start.resolved_settings().settings) {
    if (!setting.is_of_player() || setting.about.source != Source::assumed) continue;
    // People know what they can count, such as the size of their team.
    if (setting.kind != Setting::Kind::number && setting.value.origin().is_known()) continue;
    if (Unknown unknown = unknown_for(setting, start.run_settings()); is_open(unknown))
      unknowns.push_back(std::move(unknown));
  }
  return unknowns;
}

std::vector<Unknown> unknowns_of(const Variant& start, const Value::List& freed) {
  const ResolvedSettings resolved = start.resolved_settings();
  std::vector<Unknown> unknowns = unknown_traits(start);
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
