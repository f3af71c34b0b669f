#include "strategies/lua/moves.h"

#include <lua.hpp>

#include <array>

#include "sim/base/words.h"
#include "sim/lua/values.h"

namespace popsim::lua {
namespace {

/// Compares what it receives with the table on top of the stack.
class Matcher final : public Sink {
 public:
  explicit Matcher(lua_State* lua) : lua_(lua) {}

  /// How many entries it received, if the table has them all.
  [[nodiscard]] std::optional<int> entries() const {
    return differs_ ? std::nullopt : std::optional(entries_);
  }

  void boolean(std::string_view name, bool value) override {
    compare(name, LUA_TBOOLEAN, [&] { return (lua_toboolean(lua_, -1) != 0) == value; });
  }
  void integer(std::string_view name, int value) override { number(name, value); }
  void number(std::string_view name, double value) override {
    compare(name, LUA_TNUMBER, [&] { return lua_tonumber(lua_, -1) == value; });
  }
  void text(std::string_view name, std::string_view value) override {
    compare(name, LUA_TSTRING,
            [&] { return std::string_view(lua_tostring(lua_, -1), lua_rawlen(lua_, -1)) == value; });
  }
  void open(std::string_view name) override {
    differs_ = differs_ || fetch(name) != LUA_TTABLE;
    items_.at(++depth_) = 0;
  }
  void close() override {
    differs_ = differs_ || fetch({}) != LUA_TNIL;  // A list has no more items.
    if (!differs_) lua_pop(lua_, 2);
    --depth_;
  }

 private:
  int fetch(std::string_view name) {
    if (name.empty()) return lua_rawgeti(lua_, -1, ++items_[depth_]);
    push_text(lua_, name);
    return lua_rawget(lua_, -2);
  }
  void compare(std::string_view name, int type, const auto& is_equal) {
    differs_ = differs_ || fetch(name) != type || !is_equal();
    if (!differs_) lua_pop(lua_, 1);
    ++entries_;
  }

  lua_State* lua_;
  std::array<int, 8> items_{};
  std::size_t depth_ = 0;
  int entries_ = 0;
  bool differs_ = false;  ///< From then on the stack is left as it is.
};

class KeyLister final : public Sink {
 public:
  explicit KeyLister(std::vector<std::string>& keys) : keys_(keys) {}

  void boolean(std::string_view name, bool) override { note(name); }
  void integer(std::string_view name, int) override { note(name); }
  void number(std::string_view name, double) override { note(name); }
  void text(std::string_view name, std::string_view) override { note(name); }
  void open(std::string_view name) override {
    note(name);
    ++depth_;
  }
  void close() override { --depth_; }

 private:
  void note(std::string_view name) {
    if (depth_ == 0) add_once(keys_, std::string(name));
  }

  std::vector<std::string>& keys_;
  int depth_ = 0;
};

}  // namespace

void push_moves(lua_State* lua, const Question& question, int metatable) {
  lua_createtable(lua, question.move_count(), 0);
  for (int move = 0; move < question.move_count(); ++move) {
    StackSink sink(lua);
    sink.open({});
    question.write_move(move, sink);
    sink.close();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable);
    lua_setmetatable(lua, -2);
    lua_rawseti(lua, -2, move + 1);
  }
}

void add_keys_of_moves(const Question& question, std::vector<std::string>& keys) {
  KeyLister lister(keys);
  question.write_kinds_of_move(lister);
  for (int move = 0; move < question.move_count(); ++move) question.write_move(move, lister);
}

std::optional<int> find_move(lua_State* lua, const Question& question) {
  if (!lua_istable(lua, -1)) return std::nullopt;
  const int top = lua_gettop(lua);
  // One move's entries may be part of another's, so the fullest match wins.
  std::optional<int> found;
  std::optional<int> most_entries;
  for (int move = 0; move < question.move_count(); ++move) {
    Matcher matcher(lua);
    question.write_move(move, matcher);
    lua_settop(lua, top);
    if (matcher.entries() <= most_entries) continue;
    most_entries = matcher.entries();
    found = move;
  }
  return found;
}

}  // namespace popsim::lua
