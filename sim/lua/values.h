#pragma once

// Between popsim's plain data and Lua's values, and the library that a script has.

#include <array>
#include <string_view>

#include "sim/base/settings/value.h"
#include "sim/lua/trace.h"
#include "sim/play/sink.h"

struct lua_State;

namespace popsim::lua {

/// A value that a script gives, from Lua's stack or from a trace.
struct Datum {
  Kind kind = Kind::nil;
  double number = 0;
  std::string_view text{};

  [[nodiscard]] bool is_boolean() const { return kind == Kind::no || kind == Kind::yes; }
  [[nodiscard]] bool is_numeric() const { return kind == Kind::integer || kind == Kind::number; }
  [[nodiscard]] bool is_whole() const {
    return kind == Kind::integer || (kind == Kind::number && number == std::floor(number));
  }
};

/// Any table is of the kind `list`.
[[nodiscard]] Datum datum_at(lua_State* lua, int at);

void push_text(lua_State* lua, std::string_view text);

/// Sets an entry of the table on top of the stack.
void set_function(lua_State* lua, const char* name, int (*function)(lua_State*));

/// Has the table on top of the stack call a function for each key that it lacks.
void on_missing_entry(lua_State* lua, int (*function)(lua_State*));

/// Adds the names of the entries of the table at that place in the stack, and sorts them all.
void add_names(lua_State* lua, int table, std::vector<std::string>& names);

/// Pushes a setting, with its tables read-only.
void push_setting(lua_State* lua, const Value& value);

/// Moves the entries of the table on top of the stack behind its __index, so that any change calls `refuse`.
void make_read_only(lua_State* lua, int (*refuse)(lua_State*));

/// Pushes each value that it receives outside any table.
class StackSink final : public Sink {
 public:
  /// A strict table refuses any change, and a name that it lacks. It needs prepare_strict_tables().
  enum class Tables : std::uint8_t { plain, strict };

  explicit StackSink(lua_State* lua, Tables tables = Tables::plain) : lua_(lua), tables_(tables) {}
  static void prepare_strict_tables(lua_State* lua);

  [[nodiscard]] int pushed() const { return items_[0]; }

  void boolean(std::string_view name, bool value) override;
  void integer(std::string_view name, int value) override;
  void number(std::string_view name, double value) override;
  void text(std::string_view name, std::string_view value) override;
  void open(std::string_view name) override;
  void close() override;

 private:
  void push_key(std::string_view name);
  void add(std::string_view name, const auto& push_value);

  lua_State* lua_;
  Tables tables_;
  std::array<int, 8> items_{};  ///< On the stack, and then in each open list.
  std::size_t depth_ = 0;
  bool owes_table_ = false;  ///< One has been opened, and is not yet made.
};

/// Opens the part of Lua's standard library that touches nothing outside, always ends, and gives the
/// same answers in every process. The caller adds print and math.random.
void open_library(lua_State* lua);

/// Pushes a value as one line of text, with a table's entries in order and never an address. Deep and
/// long tables are cut short.
void push_description(lua_State* lua, int at);

}  // namespace popsim::lua
