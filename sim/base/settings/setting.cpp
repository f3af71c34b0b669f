#include "sim/base/settings/setting.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/indexed.h"
#include "sim/base/numbers.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

std::string spoken_time(double milliseconds) {
  if (milliseconds == 500) return "half a second";
  return fmt::format("{:g} second{}", milliseconds / 1000, milliseconds == 1000 ? "" : "s");
}

}  // namespace

std::string Phrase::of(const Value& value) const {
  const double size = value.is_number() ? std::abs(value.number()) : 0;
  const auto spelled = [](double number) { return fmt::format("{:.10g}", number); };
  const std::string plain = value.is_number() ? spelled(value.number()) : to_plain(value);
  const auto exception = std::ranges::find_if(exceptions, [&](const auto& entry) {
    return entry.first == plain || (entry.first == "-" && value.is_number() && value.number() < 0);
  });
  std::string text = exception == exceptions.end() ? pattern : exception->second;
  text = replaced(text, "{s}", size == 1 ? "" : "s");
  text = replaced(text, "{time}", spoken_time(size));
  text = replaced(text, "{%}", spelled(100 * size) + "%");
  return replaced(text, "{}", value.is_number() ? spelled(size) : plain);
}

std::string as_words(std::string_view identifier) { return replaced(identifier, "_", " "); }

std::string Setting::range() const {
  switch (kind) {
    case Kind::boolean: return "true or false";
    case Kind::integer:
    case Kind::number: return shape.empty() ? fmt::format("{} to {}", limits.low, limits.high) : shape;
    case Kind::choice: return listed(choices, "or");
    case Kind::text: return "text";
    case Kind::structure: break;
  }
  return shape;
}

const Setting* ResolvedSettings::find(const Key& key) const {
  const auto found = std::ranges::find(settings, key, &Setting::key);
  return found == settings.end() ? nullptr : &*found;
}

Value::Map ResolvedSettings::traits_of(int player) const {
  return values().find("players")->as<Value::List>()[player].as<Value::Map>();
}

Value ResolvedSettings::values() const {
  Value tree;
  Value::List players;
  for (const Setting& setting : settings) {
    Value* node = &tree;
    std::size_t part = 0;
    if (setting.is_of_player()) {
      players.resize(std::max<std::size_t>(players.size(), setting.player() + 1));
      node = &players[setting.player()];
      part = 2;
    }
    for (; part < setting.key.size(); ++part) node = &node->as<Value::Map>()[setting.key[part]];
    *node = setting.value;
  }
  tree.as<Value::Map>()["players"] = std::move(players);
  return tree;
}

std::string letter_of(Source source) {
  return ArrayBy<Source, const char*, 5>{{"R", "A", "H", "L", ""}}[source];
}

std::string default_player_name(std::size_t position) { return fmt::format("Player {}", position + 1); }

std::size_t find_player(std::string_view who, const std::vector<std::string>& names, const Origin& origin) {
  const bool is_number = who.find_first_not_of("0123456789") == std::string_view::npos;
  const std::int64_t number = is_number ? parse_count(who).value_or(0) : 0;
  if (number >= 1 && number <= std::ssize(names)) return number - 1;

  const auto named =
      std::ranges::find_if(names, [&](const std::string& name) { return same_name(name, who); });
  if (named != names.end()) return named - names.begin();
  origin.refuse(fmt::format("there is no player {}; give a number from 1 to {} or a name: {}", excerpt(who),
                            names.size(), excerpt(listed(names, "or"))));
}

}  // namespace popsim
