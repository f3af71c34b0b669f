#include "sim/lua/order.h"

#include <lua.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <string_view>
#include <tuple>

#include "sim/lua/sandbox.h"

namespace popsim::lua {
namespace {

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
    key.text = {lua_tostring(lua, at), lua_rawlen(lua, at)};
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

}  // namespace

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

}  // namespace popsim::lua
