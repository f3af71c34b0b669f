#pragma once

#include <lua.hpp>

#include <functional>
#include <optional>

#include "sim/chance/chance.h"
#include "sim/lua/sandbox.h"
#include "sim/lua/script.h"
#include "sim/lua/values.h"

namespace popsim::lua {

/// Whether what a script prints goes to standard error.
enum class Voice : std::uint8_t { muted, heard };

/// A function that a script defines.
struct Function {
  int line = 0;       ///< Where it begins, or 0 if there is none.
  int reference = 0;  ///< In Lua's registry.
  int parameters = 0;
  std::string_view name{};

  [[nodiscard]] bool is_defined() const { return line > 0; }
};

/// A script as one player or one rule of one variant.
struct Role {
  /// Takes what everyone at the table could know of the settings so far: the rules, the model and the traits.
  void see_settings(const ResolvedSettings& resolved);

  std::shared_ptr<const Script> script;
  Value settings;
  Value::Map options;
};

/// The binding that players and rules share. It runs a script in a sandbox with the library, `settings`,
/// `option`, `print` and `math.random`, shows it a game's fields, calls its functions and words its faults.
class Host {
 public:
  using OptionReader = std::function<Value(const Option&)>;

  virtual ~Host() = default;

 protected:
  /// The role must outlive the host. `tables` are those that the script is given.
  Host(const Role& role, Voice voice, StackSink::Tables tables)
      : role_(role), voice_(voice), tables_(tables), sandbox_(role.script->path()) {}

  /// Runs the top of the script, and saves the state that this leaves. With no reader, the options are the
  /// role's. Throws InputError.
  void start(const OptionReader& read_option);
  /// The table of globals is on top of the stack.
  virtual void before_top(lua_State* lua) = 0;
  virtual void after_top(lua_State* lua) = 0;

  /// The stream behind math.random. Throws RunError where there is none.
  virtual Random& luck() = 0;
  /// As math.random does. Throws RunError.
  lua_Integer draw_between(lua_Integer low, lua_Integer high);
  virtual void note_printing() {}
  /// The table that the script is reading is first on the stack.
  virtual void write_field(lua_State* lua, std::size_t field, Sink& sink) = 0;

  [[nodiscard]] Sandbox& sandbox() { return sandbox_; }

  /// Calls a function on a fresh budget. `take_result` finds its result on top of the stack. Throws
  /// ScriptError.
  void call(const Function& function, const auto& push_arguments, const auto& take_result) {
    sandbox_.run([&](lua_State* lua) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, function.reference);
      StackSink sink(lua, tables_);
      push_arguments(lua, sink);
      lua_call(lua, lua_gettop(lua) - 1, 1);
      take_result(lua);
    });
  }

  /// Gives the metatable on top of the stack an __index and a __content that write each field when it is
  /// read. The first `count` names are the fields. `lacks` begins the refusal of a name that is not listed.
  void show_fields(lua_State* lua, std::vector<std::string> names, std::size_t count, std::string_view lacks);

  /// Sets a member function as an entry of the table on top of the stack. It finds `tag` by tag_of().
  template <auto Method, class Self>
  static void set_method(lua_State* lua, Self* self, const char* name, std::optional<std::size_t> tag = {}) {
    lua_pushlightuserdata(lua, self);
    if (tag) lua_pushinteger(lua, static_cast<lua_Integer>(*tag));
    lua_pushcclosure(lua, Sandbox::guarded<call_method<Method, Self>>, tag ? 2 : 1);
    lua_setfield(lua, -2, name);
  }
  static std::size_t tag_of(lua_State* lua) { return lua_tointeger(lua, lua_upvalueindex(2)); }

  /// Pops a function that is written in Lua. Anything else gives one that is not defined.
  static Function pop_function(lua_State* lua, std::string_view name = {});

  /// The global function of that name, if any. Refuses a name that stands for something else, or only for a
  /// local function.
  Function find_function(lua_State* lua, std::string_view name, std::string_view parameters) const;

  /// Refuses any other global function, so that a misspelled one can't go unnoticed.
  void refuse_other_functions(lua_State* lua, const std::vector<std::string>& known, std::string_view kind,
                              std::string_view game) const;

  /// Throws RunError unless the top of the script is running. `what` is "an option".
  void require_top(std::string_view what) const;

  /// A value on the stack, as a refusal quotes it.
  static std::string quoted(lua_State* lua, int at);

  /// Throws ScriptError for a fault at a line that is not running.
  [[noreturn]] void refuse_at(int line, std::string_view cause) const;
  /// The same for what a function returned, which is first on the stack. `why` follows the value.
  [[noreturn]] void refuse_result(lua_State* lua, const Function& function, std::string_view why) const;

 private:
  template <auto Method, class Self>
  static int call_method(lua_State* lua) {
    return (static_cast<Self*>(lua_touserdata(lua, lua_upvalueindex(1)))->*Method)(lua);
  }

  void run_top(lua_State* lua);
  int option(lua_State* lua);
  int print(lua_State* lua);
  int random(lua_State* lua);
  int read_field(lua_State* lua);
  int read_all_fields(lua_State* lua);

  const Role& role_;
  Voice voice_;
  StackSink::Tables tables_;
  const OptionReader* read_option_ = nullptr;  ///< Only while the top of the script runs.
  Value option_value_;                         ///< Kept here, since Lua's errors skip destructors.
  std::vector<std::string> names_;
  std::string_view lacks_;
  Sandbox sandbox_;
};

}  // namespace popsim::lua
