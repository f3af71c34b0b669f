#include "sim/base/settings/setting.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/words.h"

namespace popsim {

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
  switch (source) {
    case Source::rulebook: return "R";
    case Source::assumed: return "A";
    case Source::house_rule: return "H";
    case Source::safety_limit: return "L";
    case Source::user: break;
  }
  return "";
}

}  // namespace popsim
