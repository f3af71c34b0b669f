#include "sim/lua/freeze.h"

#include <lua.hpp>

#include <bit>
#include <cstdint>

#include "sim/lua/values.h"

namespace popsim::lua {
namespace {

// While Freeze::apply runs, the stack holds only these, and then the value being visited.
constexpr int to_visit = 1;
constexpr int seen = 2;
constexpr int watched = 3;
constexpr int visited = 4;

int refuse_lasting_change(lua_State* lua) {
  return luaL_error(lua, "%s can't be changed here: %s",
                    lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "this table", Freeze::advice);
}

bool is_first_sight(lua_State* lua, const void* address) {
  const bool is_first = lua_rawgetp(lua, seen, address) == LUA_TNIL;
  lua_pushboolean(lua, 1);
  lua_rawsetp(lua, seen, address);
  lua_pop(lua, 1);
  return is_first;
}

void visit_later(lua_State* lua, int at) {
  if (!lua_istable(lua, at) && !lua_isfunction(lua, at)) return;
  if (!is_first_sight(lua, lua_topointer(lua, at))) return;
  lua_pushvalue(lua, at);
  lua_rawseti(lua, to_visit, static_cast<lua_Integer>(lua_rawlen(lua, to_visit)) + 1);
}

void freeze_table(lua_State* lua) {
  if (luaL_getmetafield(lua, visited, "__newindex") != LUA_TNIL) return;  // It is read-only already.
  for (lua_pushnil(lua); lua_next(lua, visited) != 0; lua_pop(lua, 1)) {
    visit_later(lua, -2);
    visit_later(lua, -1);
  }
  make_read_only(lua, refuse_lasting_change);
}

/// Of the top two values. Lua calls 1 and 1.0 equal, and 0.0 and -0.0, though a script can tell them apart.
bool are_the_same(lua_State* lua) {
  const auto is_float = [&](int at) {
    return lua_type(lua, at) == LUA_TNUMBER && lua_isinteger(lua, at) == 0;
  };
  if (!is_float(-1) && !is_float(-2)) return lua_rawequal(lua, -1, -2) != 0;
  return is_float(-1) && is_float(-2) &&
         std::bit_cast<std::uint64_t>(lua_tonumber(lua, -1)) ==
             std::bit_cast<std::uint64_t>(lua_tonumber(lua, -2));
}

}  // namespace

void Freeze::apply(lua_State* lua) {
  lua_insert(lua, to_visit);
  lua_settop(lua, to_visit);
  lua_newtable(lua);
  lua_newtable(lua);
  for (lua_Integer next = 1; lua_rawgeti(lua, to_visit, next) != LUA_TNIL; ++next) {
    lua_istable(lua, visited) ? freeze_table(lua) : watch_upvalues(lua);
    lua_settop(lua, watched);
  }
  lua_settop(lua, watched);
  watched_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  lua_settop(lua, 0);
}

void Freeze::watch_upvalues(lua_State* lua) {
  // Of the library's functions, only the iterators of pairs change an upvalue, and it is a number.
  const bool is_of_library = lua_iscfunction(lua, visited) != 0;
  for (int number = 1; lua_getupvalue(lua, visited, number) != nullptr; ++number, lua_settop(lua, visited)) {
    if (is_of_library && lua_islightuserdata(lua, -1)) return;  // A Host's method, whose tag is constant.
    if (is_of_library && lua_type(lua, -1) != LUA_TNUMBER) continue;
    if (!is_first_sight(lua, lua_upvalueid(lua, visited, number))) continue;
    visit_later(lua, -1);
    numbers_.push_back(number);
    lua_rawseti(lua, watched, 2 * std::ssize(numbers_));
    lua_pushvalue(lua, visited);
    lua_rawseti(lua, watched, 2 * std::ssize(numbers_) - 1);
  }
}

const char* Freeze::changed_upvalue(lua_State* lua) const {
  if (numbers_.empty()) return nullptr;
  lua_rawgeti(lua, LUA_REGISTRYINDEX, watched_);
  for (lua_Integer place = 0; const int number : numbers_) {
    lua_rawgeti(lua, -1, ++place);
    lua_rawgeti(lua, -2, ++place);
    const char* name = lua_getupvalue(lua, -2, number);
    if (!are_the_same(lua)) return *name == '\0' ? "an iterator" : name;
    lua_pop(lua, 3);
  }
  lua_pop(lua, 1);
  return nullptr;
}

}  // namespace popsim::lua
