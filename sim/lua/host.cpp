#include "sim/lua/host.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "sim/base/words.h"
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
void Role::see_settings(const ResolvedSettings& resolved) {
  if (!script->may_read_settings()) return;
  ResolvedSettings visible;
  for (const Setting& setting : resolved.settings) {
    if (keys::is_trait(setting.key, keys::trait::strategy)) break;  // Only strategies follow.
    if (setting.key != keys::seed && setting.key != keys::games && setting.key != keys::precision)
      visible.settings.push_back(setting);
  }
  settings = visible.values();
}

void Host::start(const OptionReader& read_option) {
  try {
    sandbox_.run([&](lua_State* lua) {
      open_library(lua);
      lua_getglobal(lua, "math");
      set_method<&Host::random>(lua, this, "random");
      lua_pushglobaltable(lua);
      push_setting(lua, role_.settings);
      lua_setfield(lua, -2, "settings");
      set_method<&Host::option>(lua, this, "option");
      set_method<&Host::print>(lua, this, "print");
      before_top(lua);
      lua_settop(lua, 0);
      read_option_ = &read_option;
      run_top(lua);
      read_option_ = nullptr;
      after_top(lua);
    });
  } catch (const ScriptError& error) {
    error.refuse();
  }
  sandbox_.save();
}

void Host::run_top(lua_State* lua) {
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

  role_.script->push(lua);
  lua_call(lua, 0, 0);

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

Function Host::pop_function(lua_State* lua, std::string_view name) {
  if (!is_written_in_lua(lua, -1)) {
    lua_pop(lua, 1);
    return {};
  }
  const lua_Debug info = info_of_function(lua);
  return {info.linedefined, luaL_ref(lua, LUA_REGISTRYINDEX),
          info.isvararg != 0 ? std::numeric_limits<int>::max() : info.nparams, name};
}

Function Host::find_function(lua_State* lua, std::string_view name, std::string_view parameters) const {
  const bool is_named = lua_getglobal(lua, std::string(name).c_str()) != LUA_TNIL;
  const Function function = pop_function(lua, name);
  if (is_named && !function.is_defined())
    throw RunError(fmt::format("{0} must be a function; write function {0}({1}) ... end", name, parameters));
  const int line = role_.script->line_of_local_function(std::string(name));
  constexpr std::string_view way_out = "remove local, or rename it if it is a helper";
  if (line > 0 && !is_named)
    refuse_at(line, fmt::format("{} is local, so the game would never call it; {}", name, way_out));
  return function;
}

void Host::refuse_other_functions(lua_State* lua, const std::vector<std::string>& known,
                                  std::string_view kind, std::string_view game) const {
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

std::string Host::quoted(lua_State* lua, int at) {
  const char* kind = lua_type(lua, at) == LUA_TSTRING ? "the text " : "";
  push_description(lua, at);
  return kind + excerpt(lua_tostring(lua, -1));
}

void Host::refuse_at(int line, std::string_view cause) const {
  throw ScriptError(sandbox_.place(line), cause);
}

void Host::refuse_result(lua_State* lua, const Function& function, std::string_view why) const {
  refuse_at(function.line, fmt::format("{} returned {}{}", function.name, quoted(lua, 1), why));
}

void Host::show_fields(lua_State* lua, std::vector<std::string> names, std::size_t count,
                       std::string_view lacks) {
  names_ = std::move(names);
  lacks_ = lacks;
  set_method<&Host::read_all_fields>(lua, this, "__content", count);
  lua_pushlightuserdata(lua, this);
  lua_createtable(lua, 0, static_cast<int>(count));
  for (std::size_t field = 0; field < count; ++field) {
    lua_pushinteger(lua, static_cast<lua_Integer>(field));
    lua_setfield(lua, -2, names_[field].c_str());
  }
  lua_pushcclosure(lua, Sandbox::guarded<call_method<&Host::read_field, Host>>, 2);
  lua_setfield(lua, -2, "__index");
}

/// Takes a table and a key. The second upvalue gives each field's position.
int Host::read_field(lua_State* lua) {
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(2)) == LUA_TNIL) {
    push_description(lua, 2);
    const std::string_view name = lua_tostring(lua, -1);
    throw RunError(fmt::format("{} {}; {}", lacks_, excerpt(name), suggestion(name, names_)));
  }
  StackSink sink(lua, tables_);
  write_field(lua, lua_tointeger(lua, -1), sink);
  // A plain table is the script's own copy, so the field stays in it.
  if (tables_ == StackSink::Tables::plain && sink.pushed() > 0) {
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
  }
  return sink.pushed();
}

/// The tag is the number of fields.
int Host::read_all_fields(lua_State* lua) {
  if (tables_ == StackSink::Tables::strict) lua_newtable(lua);
  for (const std::string& field : std::span(names_).first(tag_of(lua))) {
    lua_getfield(lua, 1, field.c_str());
    lua_setfield(lua, -2, field.c_str());
  }
  return 1;
}

int Host::option(lua_State* lua) {
  require_top("an option");
  option_value_ = *read_option_ ? (*read_option_)(Option::from_arguments(lua))
                                : role_.options.at(Option::from_arguments(lua).name);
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
  if (voice_ == Voice::heard) role_.script->print(lua_tostring(lua, -1));
  return 0;
}

int Host::random(lua_State* lua) {
  if (lua_gettop(lua) == 0) {
    lua_pushnumber(lua, luck().uniform());
    return 1;
  }
  const bool has_low = lua_gettop(lua) > 1;
  const lua_Integer low = has_low ? luaL_checkinteger(lua, 1) : 1;
  lua_pushinteger(lua, draw_between(low, luaL_checkinteger(lua, has_low ? 2 : 1)));
  return 1;
}

lua_Integer Host::draw_between(lua_Integer low, lua_Integer high) {
  Random& source = luck();
  const lua_Unsigned span = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low);
  if (low > high || span >= std::numeric_limits<int>::max())
    throw RunError(fmt::format("math.random can't pick from {} to {}; give a range of 1 to 2 billion numbers",
                               low, high));
  return low + source.below(static_cast<int>(span) + 1);
}

}  // namespace popsim::lua
