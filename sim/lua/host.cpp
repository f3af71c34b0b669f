#include "sim/lua/host.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <array>
#include <limits>

#include "sim/base/errors.h"
#include "sim/base/words.h"
#include "sim/lua/describe.h"
#include "sim/lua/library.h"
#include "sim/lua/values.h"

namespace popsim::lua {
namespace {

bool is_written_in_lua(lua_State* lua, int at) {
  return lua_isfunction(lua, at) && lua_iscfunction(lua, at) == 0;
}

/// Of the function on top of the stack.
lua_Debug info_of_function(lua_State* lua) {
  lua_Debug info{};
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">Su", &info);
  return info;
}

// Lua reports an assignment only to a key that is missing. So while the top of a script runs, each global
// function waits in a table, which is an upvalue, until the script reads it or ends.

constexpr int waiting = lua_upvalueindex(1);

/// Takes the name in the second argument out of the waiting table.
void forget(lua_State* lua) {
  lua_pushvalue(lua, 2);
  lua_pushnil(lua);
  lua_rawset(lua, waiting);
}

/// The __newindex of the globals.
int define_global(lua_State* lua) {
  const bool is_function = lua_type(lua, 2) == LUA_TSTRING && is_written_in_lua(lua, 3);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, waiting) != LUA_TNIL && is_function) {
    throw RunError(fmt::format(
        "{} is defined here and at line {}, whose code would be lost; join the two into one function",
        excerpt(lua_tostring(lua, 2)), info_of_function(lua).linedefined));
  }
  forget(lua);
  lua_settop(lua, 3);
  lua_rawset(lua, is_function ? waiting : 1);
  return 0;
}

/// The __index of the globals.
int read_global(lua_State* lua) {
  lua_pushvalue(lua, 2);
  if (lua_gettable(lua, waiting) == LUA_TNIL) return 1;
  forget(lua);
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, 3);
  lua_rawset(lua, 1);
  return 1;
}

}  // namespace

// The seed would give the deck away, and a game must not depend on how many are played.
Value visible_settings(const Ledger& ledger) {
  Ledger visible;
  for (const Setting& setting : ledger.settings) {
    if (setting.is_of_player() && setting.key[2] == "strategy") break;  // Only strategies follow.
    const std::string& name = setting.key.front();
    if (name != "seed" && name != "games" && name != "precision") visible.settings.push_back(setting);
  }
  return visible.resolved();
}

void Host::provide_globals(lua_State* lua, const Value& settings) {
  open_library(lua);
  push_setting(lua, settings);
  lua_setglobal(lua, "settings");
  push_method<&Host::option>(lua, this);
  lua_setglobal(lua, "option");
  push_method<&Host::print>(lua, this);
  lua_setglobal(lua, "print");
  lua_getglobal(lua, "math");
  push_method<&Host::random>(lua, this);
  lua_setfield(lua, -2, "random");
  lua_pop(lua, 1);
}

void Host::run_top(lua_State* lua, const OptionReader& read_option) {
  lua_pushglobaltable(lua);
  const int globals = lua_gettop(lua);
  const int functions = globals + 1;
  lua_newtable(lua);
  lua_getmetatable(lua, globals);
  lua_setmetatable(lua, functions);
  static constexpr auto watchers = std::to_array<luaL_Reg>(
      {{"__newindex", Sandbox::guarded<define_global>}, {"__index", read_global}, {nullptr, nullptr}});
  lua_newtable(lua);
  lua_pushvalue(lua, functions);
  luaL_setfuncs(lua, watchers.data(), 1);
  lua_setmetatable(lua, globals);

  read_option_ = &read_option;
  script_.push(lua);
  lua_call(lua, 0, 0);
  read_option_ = nullptr;

  lua_getmetatable(lua, functions);
  lua_setmetatable(lua, globals);
  for (lua_pushnil(lua); lua_next(lua, functions) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, globals);
  }
  lua_settop(lua, globals - 1);
}

void Host::require_top(std::string_view what) const {
  if (read_option_ == nullptr)
    throw RunError(fmt::format("{} can't be declared during a game; move it to the top of the script", what));
}

Function Host::pop_function(lua_State* lua) {
  if (!is_written_in_lua(lua, -1)) {
    lua_pop(lua, 1);
    return {};
  }
  const lua_Debug info = info_of_function(lua);
  return {info.linedefined, luaL_ref(lua, LUA_REGISTRYINDEX),
          info.isvararg != 0 ? std::numeric_limits<int>::max() : info.nparams};
}

Function Host::find_function(lua_State* lua, const std::string& name, std::string_view parameters) const {
  const bool is_named = lua_getglobal(lua, name.c_str()) != LUA_TNIL;
  const Function function = pop_function(lua);
  if (is_named && !function.is_defined())
    throw RunError(fmt::format("{0} must be a function; write function {0}({1}) ... end", name, parameters));
  if (const int line = script_.line_of_local_function(name); line > 0 && !is_named) {
    refuse_at(
        line,
        fmt::format(
            "{} is local, so the game would never call it; remove local, or rename it if it is a helper",
            name));
  }
  return function;
}

void Host::refuse_other_functions(lua_State* lua, const std::vector<std::string>& known,
                                  std::string_view kind, std::string_view game) {
  std::optional<std::pair<int, std::string_view>> first;
  lua_pushglobaltable(lua);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING || !is_written_in_lua(lua, -1)) continue;
    const std::pair<int, std::string_view> found(info_of_function(lua).linedefined, lua_tostring(lua, -2));
    if (std::ranges::count(known, found.second) == 0 && (!first || found < *first)) first = found;
  }
  lua_pop(lua, 1);
  if (!first) return;
  refuse_at(first->first, fmt::format("{} is no {} of {}; {} (a helper is written as local function)",
                                      excerpt(first->second), kind, game, suggestion(first->second, known)));
}

void Host::refuse_at(int line, std::string_view cause) {
  throw RunError(fmt::format("{}:{}: {}", Sandbox::chunk_name + 1, line, cause));
}

void Host::push_closure(lua_State* lua, int (*function)(lua_State*), void* owner, int upvalues) {
  lua_pushlightuserdata(lua, owner);
  lua_insert(lua, -1 - upvalues);
  lua_pushcclosure(lua, function, 1 + upvalues);
}

void* Host::owner_of_closure(lua_State* lua) { return lua_touserdata(lua, lua_upvalueindex(1)); }

int Host::option(lua_State* lua) {
  require_top("an option");
  option_value_ = (*read_option_)(Option::from_arguments(lua));
  push_setting(lua, option_value_);
  return 1;
}

int Host::print(lua_State* lua) {
  // The text is built even if no one hears it, so that a game spends the same budget in a run and a replay.
  const int count = lua_gettop(lua);
  lua_pushliteral(lua, "");
  for (int at = 1; at <= count; ++at) {
    lua_pushstring(lua, at > 1 ? " " : "");
    push_description(lua, at);
    lua_concat(lua, 3);
  }
  note_printing();
  if (voice_ == Voice::heard) script_.print(lua_tostring(lua, -1));
  return 0;
}

int Host::random(lua_State* lua) {
  Random& source = luck();
  if (lua_gettop(lua) == 0) {
    lua_pushnumber(lua, source.uniform());
    return 1;
  }
  const bool has_low = lua_gettop(lua) > 1;
  const lua_Integer low = has_low ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer high = luaL_checkinteger(lua, has_low ? 2 : 1);
  const lua_Unsigned span = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low);
  if (low > high || span >= std::numeric_limits<int>::max())
    throw RunError(fmt::format("math.random can't pick from {} to {}; give a range of 1 to 2 billion numbers",
                               low, high));
  lua_pushinteger(lua, low + source.below(static_cast<int>(span) + 1));
  return 1;
}

}  // namespace popsim::lua
