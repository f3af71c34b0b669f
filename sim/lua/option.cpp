// Nothing here allocates in Lua, so no error of Lua's can jump over the strings.

#include "sim/lua/option.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <cmath>

#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/lua/sandbox.h"

namespace popsim::lua {
namespace {

void require(bool holds, const Option& option, std::string_view fault) {
  if (!holds) throw RunError(fmt::format("option {}: {}", excerpt(option.name), fault));
}

bool is_text(lua_State* lua, int at) {
  return lua_type(lua, at) == LUA_TSTRING && is_utf8(lua_tostring(lua, at));
}

void take_choices(lua_State* lua, Option& option) {
  require(lua_istable(lua, -1) && option.fallback.is<std::string>(), option,
          "choices is a list of texts, for a default that is text");
  for (int item = 1; lua_rawgeti(lua, -1, item) != LUA_TNIL; ++item) {
    require(is_text(lua, -1), option, "choices is a list of texts; put each in quotes");
    option.choices.push_back(Sandbox::of(lua).copy_text(-1));
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  require(std::ranges::count(option.choices, option.fallback.as<std::string>()) > 0, option,
          "the default is not among the choices; add it");
}

/// Takes the key and the value on top of the stack.
void take_detail(lua_State* lua, Option& option) {
  const std::string key = is_text(lua, -2) ? Sandbox::of(lua).copy_text(-2) : "";
  if (key == "min" || key == "max") {
    require(lua_type(lua, -1) == LUA_TNUMBER && std::abs(lua_tonumber(lua, -1)) <= 1e9 &&
                option.fallback.is_number(),
            option, "min and max are numbers within a billion of 0, for a default that is a number");
    (key == "min" ? option.limits.low : option.limits.high) = lua_tonumber(lua, -1);
  } else if (key == "whole") {
    require(lua_isboolean(lua, -1) && option.fallback.is_number(), option,
            "whole is true or false, for a default that is a number");
    option.is_whole = lua_toboolean(lua, -1) != 0;
  } else if (key == "help") {
    require(is_text(lua, -1), option, "help is text; put it in quotes");
    option.help = as_one_line(Sandbox::of(lua).copy_text(-1));
  } else {
    require(key == "choices", option,
            "its details are named min, max, whole, choices and help; remove the others");
    take_choices(lua, option);
  }
}

void check_number(const Option& option) {
  const double number = option.fallback.number();
  require(number >= option.limits.low && number <= option.limits.high, option,
          fmt::format("the default is outside {} to {}; change it, or min and max", option.limits.low,
                      option.limits.high));
  require(!option.is_whole || number == std::floor(number), option,
          "the default is not whole; round it, or remove whole");
}

}  // namespace

bool is_plain_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  });
}

Option Option::from_arguments(lua_State* lua) {
  Option option;
  if (!is_text(lua, 1)) throw RunError(R"(an option needs a name, as in option("patience", 0.5))");
  option.name = Sandbox::of(lua).copy_text(1);
  require(is_plain_name(option.name), option, "a name has only letters, digits and _; rename it");

  if (lua_type(lua, 2) == LUA_TNUMBER) {
    option.fallback = lua_tonumber(lua, 2);
  } else if (lua_isboolean(lua, 2)) {
    option.fallback = lua_toboolean(lua, 2) != 0;
  } else {
    require(is_text(lua, 2), option,
            "it needs a default; give a number, a text, true or false after the name");
    option.fallback = Sandbox::of(lua).copy_text(2);
  }

  if (!lua_isnoneornil(lua, 3)) {
    require(lua_istable(lua, 3), option, "its details go in a table, as in { min = 0, max = 1 }");
    for (lua_pushnil(lua); lua_next(lua, 3) != 0; lua_pop(lua, 1)) take_detail(lua, option);
  }
  if (option.fallback.is_number()) check_number(option);
  return option;
}

Value Option::read(SettingsReader& reader, const std::string& prefix) const {
  const std::string key = prefix + name;
  const About about{Source::user, help};
  if (fallback.is<bool>()) return reader.boolean(key, fallback.as<bool>(), about);
  if (is_whole) return reader.integer(key, static_cast<int>(fallback.number()), limits, about);
  if (fallback.is_number()) return reader.number(key, fallback.number(), limits, about);
  if (choices.empty()) return reader.text(key, fallback.as<std::string>(), about);
  const std::size_t usual = std::ranges::find(choices, fallback.as<std::string>()) - choices.begin();
  return choices[reader.one_of(key, usual, choices, about)];
}

}  // namespace popsim::lua
