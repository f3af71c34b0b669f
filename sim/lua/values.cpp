#include "sim/lua/values.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <utility>

#include "sim/base/words.h"
#include "sim/lua/sandbox.h"

namespace popsim::lua {
namespace {

int refuse_change(lua_State* lua) { return luaL_error(lua, "the settings are read-only; change a copy"); }

int content(lua_State* lua) {
  luaL_getmetafield(lua, 1, "__index");
  return 1;
}

/// The __len of a table that has a __content.
template <lua_CFunction Content>
int length_of(lua_State* lua) {
  Content(lua);
  lua_len(lua, -1);
  return 1;
}

/// Takes a table of settings and a key that it lacks. A misspelling would otherwise read as nil.
int refuse_unknown(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  return luaL_error(lua, "no setting here is called %s; popsim settings lists them", lua_tostring(lua, 2));
}

// A strict table holds only the table of its entries, under this address. The registry holds the metatable
// that all of them share under the same.
constexpr char strict_key = 0;

int strict_entries(lua_State* lua) {
  lua_rawgetp(lua, 1, &strict_key);
  return 1;
}

/// Takes a table and a key.
int strict_entry(lua_State* lua) {
  strict_entries(lua);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, 3) != LUA_TNIL || lua_type(lua, 2) != LUA_TSTRING) return 1;
  std::vector<std::string> known;
  add_names(lua, 3, known);
  const std::string_view name = lua_tostring(lua, 2);
  throw RunError(fmt::format("this table has no entry {}; {}", excerpt(name),
                             known.empty() ? "it is a list, so give a number" : suggestion(name, known)));
}

int refuse_strict_change(lua_State* lua) {
  return luaL_error(
      lua, "this table is read-only; change the game with a verb, or a copy made by { table.unpack(list) }");
}

void push_collection(lua_State* lua, const Value& value) {
  luaL_checkstack(lua, 4, nullptr);
  lua_newtable(lua);
  if (value.is<Value::List>()) {
    for (int position = 0; const Value& item : value.as<Value::List>()) {
      push_setting(lua, item);
      lua_rawseti(lua, -2, ++position);
    }
  } else {
    for (const auto& [name, item] : value.as<Value::Map>()) {
      push_setting(lua, item);
      lua_setfield(lua, -2, name.c_str());
    }
    on_missing_entry(lua, refuse_unknown);
  }
  make_read_only(lua, refuse_change);
}

}  // namespace

Datum datum_at(lua_State* lua, int at) {
  const int type = lua_type(lua, at);
  if (type == LUA_TNUMBER)
    return {lua_isinteger(lua, at) != 0 ? Kind::integer : Kind::number, lua_tonumber(lua, at)};
  if (type == LUA_TSTRING)
    return {Kind::text, 0, {lua_tostring(lua, at), static_cast<std::size_t>(lua_rawlen(lua, at))}};
  if (type == LUA_TBOOLEAN) return {lua_toboolean(lua, at) != 0 ? Kind::yes : Kind::no};
  if (type == LUA_TTABLE) return {Kind::list};
  return {type <= LUA_TNIL ? Kind::nil : Kind::other};
}

void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

void set_function(lua_State* lua, const char* name, lua_CFunction function) {
  lua_pushcfunction(lua, function);
  lua_setfield(lua, -2, name);
}

void on_missing_entry(lua_State* lua, lua_CFunction function) {
  lua_createtable(lua, 0, 1);
  set_function(lua, "__index", function);
  lua_setmetatable(lua, -2);
}

void add_names(lua_State* lua, int table, std::vector<std::string>& names) {
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING) names.emplace_back(lua_tostring(lua, -2));
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
}

void make_read_only(lua_State* lua, int (*refuse)(lua_State*)) {
  const int table = lua_gettop(lua);
  const int entries = table + 1;
  luaL_checkstack(lua, 6, nullptr);
  lua_createtable(lua, static_cast<int>(lua_rawlen(lua, table) & 0xFFFFU), 0);
  if (lua_getmetatable(lua, table) != 0) lua_setmetatable(lua, entries);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, entries);
    lua_pushvalue(lua, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
  lua_createtable(lua, 0, 4);
  lua_insert(lua, entries);
  lua_setfield(lua, -2, "__index");
  set_function(lua, "__newindex", refuse);
  set_function(lua, "__len", length_of<content>);
  set_function(lua, "__content", content);
  lua_setmetatable(lua, table);
}

void push_setting(lua_State* lua, const Value& value) {
  if (value.is<bool>()) {
    lua_pushboolean(lua, static_cast<int>(value.as<bool>()));
  } else if (value.is<std::int64_t>()) {
    lua_pushinteger(lua, value.as<std::int64_t>());
  } else if (value.is<double>()) {
    lua_pushnumber(lua, value.as<double>());
  } else if (value.is<std::string>()) {
    push_text(lua, value.as<std::string>());
  } else {
    push_collection(lua, value);
  }
}

void StackSink::prepare_strict_tables(lua_State* lua) {
  lua_newtable(lua);
  set_function(lua, "__index", Sandbox::guarded<strict_entry>);
  set_function(lua, "__newindex", refuse_strict_change);
  set_function(lua, "__len", length_of<strict_entries>);
  set_function(lua, "__content", strict_entries);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &strict_key);
}

void StackSink::add(std::string_view name, const auto& push_value) {
  push_key(name);
  push_value();
  if (depth_ > 0) lua_rawset(lua_, -3);
}

void StackSink::push_key(std::string_view name) {
  // Growing a table is slow, so it is made once its first key shows which kind it is.
  if (std::exchange(owes_table_, false)) lua_createtable(lua_, name.empty() ? 4 : 0, name.empty() ? 0 : 4);
  if (depth_ == 0) {
    luaL_checkstack(lua_, 4, nullptr);
    ++items_[0];
  } else if (name.empty()) {
    lua_pushinteger(lua_, ++items_[depth_]);
  } else {
    push_text(lua_, name);
  }
}

void StackSink::boolean(std::string_view name, bool value) {
  add(name, [&] { lua_pushboolean(lua_, static_cast<int>(value)); });
}
void StackSink::integer(std::string_view name, int value) {
  add(name, [&] { lua_pushinteger(lua_, value); });
}
void StackSink::number(std::string_view name, double value) {
  add(name, [&] { lua_pushnumber(lua_, value); });
}
void StackSink::text(std::string_view name, std::string_view value) {
  add(name, [&] { push_text(lua_, value); });
}
void StackSink::open(std::string_view name) {
  luaL_checkstack(lua_, 6, nullptr);
  push_key(name);
  owes_table_ = true;
  items_.at(++depth_) = 0;
}
void StackSink::close() {
  if (std::exchange(owes_table_, false)) lua_newtable(lua_);
  if (tables_ == Tables::strict) {
    lua_createtable(lua_, 0, 1);
    lua_insert(lua_, -2);
    lua_rawsetp(lua_, -2, &strict_key);
    lua_rawgetp(lua_, LUA_REGISTRYINDEX, &strict_key);
    lua_setmetatable(lua_, -2);
  }
  if (--depth_ > 0) lua_rawset(lua_, -3);
}

}  // namespace popsim::lua
