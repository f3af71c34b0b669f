#include "sim/lua/library.h"

#include <lua.hpp>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string_view>

#include "sim/lua/order.h"
#include "sim/lua/sandbox.h"

namespace popsim::lua {
namespace {

struct Withheld {
  std::string_view names;  ///< Each has a space on both sides.
  const char* reason;
};

constexpr auto withheld = std::to_array<Withheld>({
    {" io os require package dofile loadfile load debug ",
     "scripts get passed around, so each is one file that touches nothing else"},
    {" pcall xpcall coroutine ",
     "an error must stop the run, or a broken script would pass for a working one"},
    {" setmetatable getmetatable rawget rawset collectgarbage ",
     "finalizers and weak tables escape the budget and differ between runs; use plain tables"},
    {" find match gmatch gsub ", "a pattern can take years to match; use sub and =="},
    {" randomseed ", "math.random follows the experiment's seed"},
});

/// The __index of the globals and of each library.
int explain_absence(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  const std::string_view word = lua_pushfstring(lua, " %s ", lua_tostring(lua, 2));
  for (const auto& [names, reason] : withheld) {
    if (names.find(word) != std::string_view::npos)
      return luaL_error(lua, "a script has no %s: %s", lua_tostring(lua, 2), reason);
  }
  return 0;
}

/// Pushes one of Lua's libraries, with only the names that we have vetted.
void open_with_only(lua_State* lua, lua_CFunction open, std::initializer_list<std::string_view> kept) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (std::ranges::count(kept, lua_tostring(lua, -2)) > 0) continue;
    lua_pushvalue(lua, -2);
    lua_pushnil(lua);
    lua_rawset(lua, -5);
  }
  lua_createtable(lua, 0, 1);
  lua_pushcfunction(lua, explain_absence);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

template <void (*Check)(lua_State*)>
int checked_call(lua_State* lua) {
  Check(lua);
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Has a function of the library on top of the stack call `Check` first, with the same arguments.
template <void (*Check)(lua_State*)>
void precede(lua_State* lua, const char* name) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, Sandbox::guarded<checked_call<Check>>, 1);
  lua_setfield(lua, -2, name);
}

template <lua_CFunction Function>
void provide(lua_State* lua, const char* name) {
  lua_pushcfunction(lua, Sandbox::guarded<Function>);
  lua_setfield(lua, -2, name);
}

void hide_addresses(lua_State* lua) {
  for (int at = 1; at <= lua_gettop(lua); ++at) {
    if (!lua_istable(lua, at) && !lua_isfunction(lua, at)) continue;
    lua_pushstring(lua, luaL_typename(lua, at));
    lua_replace(lua, at);
  }
}

void check_format(lua_State* lua) {
  std::size_t size = 0;
  const char* start = luaL_checklstring(lua, 1, &size);
  const std::string_view format(start, size);
  for (std::size_t at = format.find('%'); at < size; at = format.find('%', at + 1)) {
    at = format.find_first_not_of("-+ #0123456789.", at + 1);
    if (at >= size) break;
    if (format[at] == 'p') luaL_error(lua, "a script has no %%p: addresses differ between runs");
  }
  hide_addresses(lua);
}

// These functions loop in C, where no instruction is counted, and can do so without using memory.

void charge_repeats(lua_State* lua) {
  if (lua_rawlen(lua, 1) == 0) Sandbox::of(lua).charge(lua_tonumber(lua, 2));
}

/// For a function of a list, whose first and last positions may be given from this argument on.
template <int First>
void charge_range(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer last = luaL_opt(lua, luaL_checkinteger, First + 1, luaL_len(lua, 1));
  Sandbox::of(lua).charge(static_cast<double>(last) - static_cast<double>(luaL_optinteger(lua, First, 1)));
}

void charge_move(lua_State* lua) {
  const lua_Integer first = lua_tointeger(lua, 2);
  const lua_Integer last = lua_tointeger(lua, 3);
  if (last > first)
    Sandbox::of(lua).charge(
        static_cast<double>(static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first)));
}

/// A table with a few dozen well-placed keys has a length of billions.
template <int ArgumentsWithPosition>
void charge_shift(lua_State* lua) {
  if (lua_gettop(lua) < ArgumentsWithPosition || !lua_istable(lua, 1) || lua_isnil(lua, 2)) return;
  const auto length = static_cast<lua_Integer>(lua_rawlen(lua, 1));
  Sandbox::of(lua).charge(
      static_cast<double>(length - std::clamp<lua_Integer>(lua_tointeger(lua, 2), 0, length)));
}

}  // namespace

void open_library(lua_State* lua) {
  open_with_only(
      lua, luaopen_base,
      {"_G", "_VERSION", "assert", "error", "ipairs", "rawequal", "select", "tonumber", "tostring", "type"});
  precede<hide_addresses>(lua, "tostring");
  provide<ordered_pairs>(lua, "pairs");
  provide<ordered_next>(lua, "next");

  open_with_only(lua, luaopen_math,
                 {"abs",  "acos", "asin", "atan", "ceil",       "cos",  "deg",        "exp",  "floor",
                  "fmod", "huge", "log",  "max",  "maxinteger", "min",  "mininteger", "modf", "pi",
                  "rad",  "sin",  "sqrt", "tan",  "tointeger",  "type", "ult"});
  lua_setfield(lua, -2, "math");

  open_with_only(lua, luaopen_string,
                 {"byte", "char", "format", "len", "lower", "rep", "reverse", "sub", "upper"});
  precede<check_format>(lua, "format");
  precede<charge_repeats>(lua, "rep");
  lua_setfield(lua, -2, "string");

  open_with_only(lua, luaopen_table, {"concat", "insert", "move", "pack", "remove", "unpack"});
  precede<charge_range<3>>(lua, "concat");
  precede<charge_range<2>>(lua, "unpack");
  precede<charge_shift<3>>(lua, "insert");
  precede<charge_shift<2>>(lua, "remove");
  precede<charge_move>(lua, "move");
  provide<stable_sort>(lua, "sort");
  lua_setfield(lua, -2, "table");
  lua_pop(lua, 1);
}

}  // namespace popsim::lua
