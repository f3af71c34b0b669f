#include "sim/base/settings/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/numbers.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

[[noreturn]] void refuse_value(const Value& value, std::string_view what, std::string_view wanted) {
  const bool is_quoted_number =
      value.is<std::string>() && !value.origin().is_flag() && parse_number(value.as<std::string>());
  value.origin().refuse(fmt::format("{} can't be {}; give {}{}", what, excerpt(to_toml(value)), wanted,
                                    is_quoted_number ? ", without quotes" : ""));
}

[[noreturn]] void refuse_value(const Setting& setting, std::string_view wanted) {
  refuse_value(setting.value, join(setting.key, "."), wanted);
}

/// A flag has no types, so its text may be a number that TOML would spell otherwise, such as .5.
std::optional<double> number_within(const Value& value, Limits limits) {
  std::optional<double> number;
  if (value.is_number()) number = value.number();
  if (value.is<std::string>() && value.origin().is_flag()) number = parse_number(value.as<std::string>());
  const auto percentage = value.is<std::string>() ? parse_percentage(value.as<std::string>()) : std::nullopt;
  if (percentage || value.origin().is_percentage()) {
    if (limits.low < 0 || limits.high > 1)
      value.origin().refuse("only a rate can be a percentage, and this setting is none; give a plain number");
    if (percentage) number = percentage;
  }
  return number && *number >= limits.low && *number <= limits.high ? number : std::nullopt;
}

Key followed_by(Key key, const Key& more) {
  key.insert(key.end(), more.begin(), more.end());
  return key;
}

/// Replaces the value with its usual spelling, and keeps its origin.
void settle(Setting& setting, Value value) {
  value.set_origin(setting.value.origin());
  setting.value = std::move(value);
}

}  // namespace

int whole_number(const Value& value, Limits limits, std::string_view what) {
  const auto number = number_within(value, limits);
  if (!number || *number != std::floor(*number)) {
    refuse_value(value, what, fmt::format("a whole number from {} to {}", limits.low, limits.high));
  }
  return static_cast<int>(*number);
}

Setting& SettingsReader::declare(std::string_view key, Setting::Kind kind, Value fallback, About about) {
  Key parts = split(key, '.');
  const Value* winner = find(*given_, parts);
  if (winner == nullptr) winner = find(profile_, parts);

  Setting& setting = resolved_->settings.emplace_back();
  setting.key = followed_by(prefix_, parts);
  setting.kind = kind;
  setting.value = winner != nullptr ? *winner : fallback;
  setting.fallback = std::move(fallback);
  setting.about = std::move(about);
  declared_.insert(std::move(parts));
  return setting;
}

bool SettingsReader::boolean(std::string_view key, bool fallback, About about) {
  Setting& setting = declare(key, Setting::Kind::boolean, fallback, std::move(about));
  if (setting.value.origin().is_flag()) {
    const std::string typed = fold_case(to_plain(setting.value));
    if (typed == "true" || typed == "false") settle(setting, typed == "true");
  }
  if (!setting.value.is<bool>()) refuse_value(setting, "true or false");
  return setting.value.as<bool>();
}

int SettingsReader::integer(std::string_view key, int fallback, Limits limits, About about) {
  Setting& setting = declare(key, Setting::Kind::integer, fallback, std::move(about));
  setting.limits = limits;
  const int number = whole_number(setting.value, limits, join(setting.key, "."));
  settle(setting, number);
  return number;
}

double SettingsReader::number(std::string_view key, double fallback, Limits limits, About about) {
  Setting& setting = declare(key, Setting::Kind::number, fallback, std::move(about));
  setting.limits = limits;
  const auto number = number_within(setting.value, limits);
  if (!number) refuse_value(setting, "a number from " + setting.range());
  settle(setting, *number + 0.0);  // -0 becomes 0
  return setting.value.number();
}

std::int64_t SettingsReader::count(std::string_view key, std::int64_t fallback, std::int64_t low,
                                   std::int64_t high, About about) {
  Setting& setting = declare(key, Setting::Kind::integer, fallback, std::move(about));
  setting.limits = {static_cast<double>(low), static_cast<double>(high)};
  setting.shape = fmt::format("{} to {}", with_commas(low), with_commas(high));
  const auto number = parse_count(to_plain(setting.value));
  if (!number || *number < low || *number > high) {
    refuse_value(setting, fmt::format("a whole number from {}, such as 5000, 250k or 10M", setting.shape));
  }
  settle(setting, *number);
  return *number;
}

std::string SettingsReader::text(std::string_view key, std::string fallback, About about) {
  Setting& setting = declare(key, Setting::Kind::text, std::move(fallback), std::move(about));
  if (setting.value.origin().is_flag() && (setting.value.is_number() || setting.value.is<bool>())) {
    settle(setting, to_plain(setting.value));
  }
  if (!setting.value.is<std::string>()) refuse_value(setting, "text in quotes");
  return setting.value.as<std::string>();
}

std::size_t SettingsReader::one_of(std::string_view key, std::size_t fallback, std::vector<std::string> names,
                                   About about) {
  Setting& setting = declare(key, Setting::Kind::choice, names.at(fallback), std::move(about));
  setting.choices = std::move(names);
  const std::string typed(trim(to_plain(setting.value)));
  for (std::size_t at = 0; at < setting.choices.size(); ++at) {
    if (!same_name(typed, setting.choices[at])) continue;
    settle(setting, setting.choices[at]);
    return at;
  }
  refuse_value(setting, setting.range());
}

std::string SettingsReader::file(std::string_view key, About about) {
  std::string path = text(key, "", std::move(about));
  Setting& setting = resolved_->settings.back();
  if (!path.empty()) path = cache().file_for(setting.value.origin().locate(path));
  settle(setting, path);
  return path;
}

Value SettingsReader::structure(std::string_view key, Value fallback, std::string shape, About about) {
  Setting& setting = declare(key, Setting::Kind::structure, std::move(fallback), std::move(about));
  setting.shape = std::move(shape);
  if (setting.value.is<Value::Map>() != setting.fallback.is<Value::Map>() ||
      setting.value.is<Value::List>() != setting.fallback.is<Value::List>()) {
    refuse_value(setting, setting.shape);
  }
  Value merged = setting.fallback;
  if (const Value* usual = find(profile_, split(key, '.'))) merged.merge(*usual);
  if (setting.value.is<Value::Map>()) {
    // The names in such a table are flavors or genres, whose letter case doesn't matter.
    Value folded;
    for (const auto& [name, item] : setting.value.as<Value::Map>()) {
      if (!folded.as<Value::Map>().emplace(fold_case(name), item).second) {
        item.origin().refuse(fmt::format("{} has {} in two spellings; write it in lower case",
                                         join(setting.key, "."), excerpt(name)));
      }
    }
    settle(setting, std::move(folded));
  }
  merged.merge(setting.value);
  setting.value = merged;
  return merged;
}

const Value* SettingsReader::peek(std::string_view key) const { return find(*given_, split(key, '.')); }

const Value* SettingsReader::find(const Value& tree, const Key& key) const {
  const Value* node = &tree;
  for (auto part = key.begin(); part != key.end() && node != nullptr; ++part) {
    if (!node->is<Value::Map>()) {
      const std::string whole = join(followed_by(prefix_, Key(key.begin(), part)), ".");
      refuse_value(*node, whole, fmt::format("a table, or set one entry such as {}.{}", whole, *part));
    }
    node = node->find(*part);
  }
  return node;
}

void SettingsReader::refuse(std::initializer_list<std::string_view> keys, std::string_view message) const {
  for (const std::string_view key : keys) {
    const Value* value = peek(key);
    if (value != nullptr && value->origin().is_known())
      throw Conflict(value->origin().say(message), {}, value->origin());
  }
  throw Conflict(given_->origin().say(message), {}, given_->origin());
}

void SettingsReader::skip(std::string_view key) { declared_.insert(split(key, '.')); }

SettingsReader::Entries SettingsReader::unread_in(const Value& node, const Key& key) const {
  const auto next = declared_.lower_bound(key);
  if (next != declared_.end() && *next == key) return {};
  const bool holds_settings = next != declared_.end() && next->size() > key.size() &&
                              std::equal(key.begin(), key.end(), next->begin());
  if (!node.is<Value::Map>() || (node.as<Value::Map>().empty() && !holds_settings)) return {{key, &node}};
  Entries found;
  for (const auto& [name, child] : node.as<Value::Map>())
    std::ranges::move(unread_in(child, followed_by(key, {name})), std::back_inserter(found));
  return found;
}

void SettingsReader::refuse_unknown(const Key& key, const Value& value) const {
  const Key whole = followed_by(prefix_, key);
  std::vector<std::string> known = {"players", "variants", "extends"};
  for (const Setting& setting : resolved_->settings) known.push_back(join(setting.key, "."));
  const std::string name = excerpt(to_toml_key(whole));
  if (whole.size() > 1 && std::ranges::count(known, whole.back()) > 0 && !value.origin().is_flag()) {
    value.origin().refuse(fmt::format("unknown setting {}; move {} to the top of the file, above any [table]",
                                      name, whole.back()));
  }
  throw UnknownSetting(
      value.origin().say(fmt::format("unknown setting {}; {}", name, suggestion(name, known))),
      !prefix_.empty(), value.origin());
}

}  // namespace popsim
