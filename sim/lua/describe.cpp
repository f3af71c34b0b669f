#include "sim/lua/describe.h"

#include <lua.hpp>

#include "sim/lua/order.h"
#include "sim/lua/sandbox.h"

namespace popsim::lua {
namespace {

constexpr int max_depth = 4;
constexpr std::size_t max_length = 2000;

/// Appends to the text at a fixed place in the stack.
class Describer {
 public:
  explicit Describer(lua_State* lua) : lua_(lua), text_(lua_gettop(lua) + 1) { lua_pushliteral(lua, ""); }

  void add_value(int at, int depth) {
    if (lua_isfunction(lua_, at)) {
      add("function");
    } else if (!lua_istable(lua_, at)) {
      add_plain(at, depth);
    } else if (depth < max_depth) {
      add_table(at, depth);
    } else {
      add("{...}");
    }
  }

 private:
  void add_plain(int at, int depth) {
    const char* quote = depth > 0 && lua_type(lua_, at) == LUA_TSTRING ? "\"" : "";
    add(quote);
    add(luaL_tolstring(lua_, at, nullptr));
    lua_pop(lua_, 1);
    add(quote);
  }

  void add(const char* more) {
    Sandbox::of(lua_).charge(1);
    lua_pushvalue(lua_, text_);
    lua_pushstring(lua_, more);
    lua_concat(lua_, 2);
    lua_replace(lua_, text_);
  }

  void add_table(int at, int depth) {
    luaL_checkstack(lua_, 8, nullptr);
    lua_pushcfunction(lua_, Sandbox::guarded<ordered_pairs>);
    lua_pushvalue(lua_, at);
    lua_call(lua_, 1, 1);
    const int walker = lua_gettop(lua_);
    const int key = walker + 1;
    add("{");
    for (int position = 1; next_entry(walker); ++position) {
      if (position > 1) add(", ");
      if (lua_rawlen(lua_, text_) > max_length) {
        add("...");
        break;
      }
      if (lua_isinteger(lua_, key) == 0 || lua_tointeger(lua_, key) != position) {
        add_value(key, 0);
        add(" = ");
      }
      add_value(key + 1, depth + 1);
    }
    add("}");
    lua_settop(lua_, walker - 1);
  }

  bool next_entry(int walker) {
    lua_settop(lua_, walker);
    lua_pushvalue(lua_, walker);
    lua_call(lua_, 0, 2);
    return !lua_isnil(lua_, -2);
  }

  lua_State* lua_;
  int text_;
};

}  // namespace

void push_description(lua_State* lua, int at) {
  const int value = lua_absindex(lua, at);
  Describer(lua).add_value(value, 0);
}

}  // namespace popsim::lua
