#include <lua.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string_view>
#include <tuple>

#include "sim/lua/sandbox.h"
#include "sim/lua/values.h"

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
  on_missing_entry(lua, explain_absence);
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

// Lua's own pairs, next and table.sort can give another order in each process. These never do.

struct Key {
  int type = LUA_TNIL;  ///< Lua numbers the types in the order that we want.
  lua_Number number = 0;
  lua_Integer whole = 0;  ///< Tells apart huge integers that round to one number.
  std::string_view text;
  int position = 0;  ///< In the order that Lua gave.

  bool operator<(const Key& other) const {
    return std::tie(type, number, whole, text) < std::tie(other.type, other.number, other.whole, other.text);
  }
};

Key key_at(lua_State* lua, int at) {
  Key key;
  key.type = lua_type(lua, at);
  if (key.type == LUA_TBOOLEAN) {
    key.whole = lua_toboolean(lua, at);
  } else if (key.type == LUA_TNUMBER) {
    key.number = lua_tonumber(lua, at);
    key.whole = lua_tointeger(lua, at);
  } else if (key.type == LUA_TSTRING) {
    key.text = std::string_view(lua_tostring(lua, at), lua_rawlen(lua, at));
  } else if (key.type != LUA_TNIL) {
    luaL_error(lua, "keys that are tables or functions have no order; keep them in a list, and use ipairs");
  }
  return key;
}

/// Replaces the first argument with the table that holds its entries, if it is a view or a setting.
void expose_content(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (luaL_callmeta(lua, 1, "__content") != 0) lua_replace(lua, 1);
}

/// Its upvalues are the table, its keys in order, and how many of them are done.
int step(lua_State* lua) {
  for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));
       lua_rawgeti(lua, lua_upvalueindex(2), ++done) != LUA_TNIL; lua_pop(lua, 2)) {
    lua_pushinteger(lua, done);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
  }
  return 1;
}

// The stack of stable_sort.
constexpr int list = 1;
constexpr int comparison = 2;
constexpr int copy = 3;

bool comes_before(lua_State* lua, lua_Integer one, lua_Integer other) {
  lua_pushvalue(lua, comparison);
  lua_rawgeti(lua, copy, one);
  lua_rawgeti(lua, copy, other);
  if (lua_isnil(lua, comparison)) {
    lua_pushboolean(lua, lua_compare(lua, -2, -1, LUA_OPLT));
  } else {
    lua_call(lua, 2, 1);
  }
  const bool is_before = lua_toboolean(lua, -1) != 0;
  lua_settop(lua, copy);
  return is_before;
}

void merge_sort(lua_State* lua, lua_Integer first, lua_Integer end) {
  if (end - first < 2) return;
  Sandbox::of(lua).charge(static_cast<double>(end - first));
  const lua_Integer middle = first + (end - first) / 2;
  merge_sort(lua, first, middle);
  merge_sort(lua, middle, end);
  for (lua_Integer at = first; at < end; ++at) {
    lua_geti(lua, list, at);
    lua_rawseti(lua, copy, at);
  }
  for (lua_Integer at = first, left = first, right = middle; at < end; ++at) {
    const bool takes_right = left == middle || (right < end && comes_before(lua, right, left));
    lua_rawgeti(lua, copy, takes_right ? right++ : left++);
    lua_seti(lua, list, at);
  }
}

/// Keys go in order: false, true, the numbers, then the texts. If a table's metatable has a function
/// __content, this walks the table that it returns.
int ordered_pairs(lua_State* lua) {
  expose_content(lua);
  lua_settop(lua, 1);
  lua_newtable(lua);
  int count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, 2, ++count);
  }
  Sandbox::of(lua).charge(count * std::log2(count + 1));
  Sandbox::of(lua).charge_for_empty_slots();

  const std::span keys(static_cast<Key*>(lua_newuserdatauv(lua, count * sizeof(Key), 0)), count);
  for (int position = 1; Key& key : keys) {
    lua_rawgeti(lua, 2, position);
    std::construct_at(&key, key_at(lua, -1))->position = position++;
    lua_pop(lua, 1);
  }
  std::ranges::sort(keys, std::less<>());

  lua_pushvalue(lua, 1);
  lua_createtable(lua, count, 0);
  for (int rank = 0; const Key& key : keys) {
    lua_rawgeti(lua, 2, key.position);
    lua_rawseti(lua, -2, ++rank);
  }
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, step, 3);
  return 1;
}

int ordered_next(lua_State* lua) {
  expose_content(lua);
  lua_settop(lua, 2);
  const Key last = key_at(lua, 2);
  Key least;
  Sandbox::of(lua).charge_for_empty_slots();
  lua_settop(lua, 4);  // the least key after that one, and its value
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    Sandbox::of(lua).charge(1);
    const Key key = key_at(lua, -2);
    if (!(last < key) || (least.type != LUA_TNIL && least < key)) continue;
    least = key;
    lua_copy(lua, -2, 3);
    lua_copy(lua, -1, 4);
  }
  return least.type == LUA_TNIL ? 1 : 2;
}

/// Equal items keep their order.
int stable_sort(lua_State* lua) {
  luaL_checktype(lua, list, LUA_TTABLE);
  if (!lua_isnoneornil(lua, comparison)) luaL_checktype(lua, comparison, LUA_TFUNCTION);
  lua_settop(lua, comparison);
  const lua_Integer size = luaL_len(lua, list);
  Sandbox::of(lua).charge(static_cast<double>(size));
  lua_createtable(lua, static_cast<int>(size), 0);
  merge_sort(lua, 1, size + 1);
  return 0;
}

void describe(lua_State* lua, int at, int depth);

/// Pushes the entries of a table, with commas between them.
void describe_entries(lua_State* lua, int table, int depth) {
  constexpr std::size_t max_length = 2000;
  luaL_checkstack(lua, 10, nullptr);
  lua_pushliteral(lua, "");
  const int text = lua_gettop(lua);
  const int walker = text + 1;
  const int key = text + 2;
  lua_pushcfunction(lua, Sandbox::guarded<ordered_pairs>);
  lua_pushvalue(lua, table);
  lua_call(lua, 1, 1);
  for (int position = 1;; ++position) {
    lua_settop(lua, walker);
    lua_pushvalue(lua, walker);
    lua_call(lua, 0, 2);
    if (lua_isnil(lua, key)) break;
    const bool is_full = lua_rawlen(lua, text) > max_length;
    lua_pushvalue(lua, text);
    lua_pushstring(lua, position > 1 ? ", " : "");
    if (!is_full && (lua_isinteger(lua, key) == 0 || lua_tointeger(lua, key) != position)) {
      describe(lua, key, 0);
      lua_pushliteral(lua, " = ");
    }
    is_full ? push_text(lua, "...") : describe(lua, key + 1, depth + 1);
    lua_concat(lua, lua_gettop(lua) - key - 1);
    lua_replace(lua, text);
    if (is_full) break;
  }
  lua_settop(lua, text);
}

void describe(lua_State* lua, int at, int depth) {
  constexpr int max_depth = 4;
  Sandbox::of(lua).charge(4);
  if (lua_isfunction(lua, at)) return push_text(lua, "function");
  const bool is_table = lua_istable(lua, at);
  const char* quote = depth > 0 && lua_type(lua, at) == LUA_TSTRING ? "\"" : "";
  push_text(lua, is_table ? "{" : quote);
  if (is_table) {
    depth < max_depth ? describe_entries(lua, at, depth) : push_text(lua, "...");
  } else {
    luaL_tolstring(lua, at, nullptr);
  }
  push_text(lua, is_table ? "}" : quote);
  lua_concat(lua, 3);
}

}  // namespace

void push_description(lua_State* lua, int at) { describe(lua, lua_absindex(lua, at), 0); }

void open_library(lua_State* lua) {
  open_with_only(
      lua, luaopen_base,
      {"_G", "_VERSION", "assert", "error", "ipairs", "rawequal", "select", "tonumber", "tostring", "type"});
  precede<hide_addresses>(lua, "tostring");
  set_function(lua, "pairs", Sandbox::guarded<ordered_pairs>);
  set_function(lua, "next", Sandbox::guarded<ordered_next>);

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
  set_function(lua, "sort", Sandbox::guarded<stable_sort>);
  lua_setfield(lua, -2, "table");
  lua_pop(lua, 1);
}

}  // namespace popsim::lua
