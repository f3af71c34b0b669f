#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/chance/chance.h"
#include "sim/lua/option.h"
#include "sim/lua/sandbox.h"
#include "sim/lua/script.h"

namespace popsim::lua {

/// Whether what a script prints goes to standard error.
enum class Voice : std::uint8_t { muted, heard };

/// A function that a script defines.
struct Function {
  int line = 0;       ///< Where it begins, or 0 if there is none.
  int reference = 0;  ///< In Lua's registry.
  int parameters = 0;

  [[nodiscard]] bool is_defined() const { return line > 0; }
};

/// What everyone at the table could know of the settings so far: the rules, the model and the traits.
[[nodiscard]] Value visible_settings(const Ledger& ledger);

/// Runs a script in a sandbox, with what players and rules both have: the library, `settings`, `option`,
/// `print` and `math.random`.
class Host {
 public:
  using OptionReader = std::function<Value(const Option&)>;

  virtual ~Host() = default;

 protected:
  /// The script must outlive the host.
  Host(const Script& script, Voice voice) : script_(script), voice_(voice), sandbox_(script.path()) {}

  /// The stream behind math.random. Throws RunError where there is none.
  virtual Random& luck() = 0;
  virtual void note_printing() {}

  [[nodiscard]] Sandbox& sandbox() { return sandbox_; }
  void provide_globals(lua_State* lua, const Value& settings);
  void run_top(lua_State* lua, const OptionReader& read_option);

  /// Throws RunError unless the top of the script is running. `what` is "an option".
  void require_top(std::string_view what) const;

  /// Pushes a member function as a function of Lua's. Its own upvalues, taken from the stack, count from 2.
  template <auto Method, class Self>
  static void push_method(lua_State* lua, Self* self, int upvalues = 0) {
    push_closure(lua, Sandbox::guarded<call_method<Method, Self>>, self, upvalues);
  }

  /// Pops a function that is written in Lua. Anything else gives one that is not defined.
  static Function pop_function(lua_State* lua);

  /// The global function of that name, if any. Throws RunError if the name stands for something else, or only
  /// for a local function.
  Function find_function(lua_State* lua, const std::string& name, std::string_view parameters) const;

  /// Throws RunError for any other global function, so that a misspelled one can't go unnoticed.
  static void refuse_other_functions(lua_State* lua, const std::vector<std::string>& known,
                                     std::string_view kind, std::string_view game);

  /// Throws RunError for a fault at a line that is not running.
  [[noreturn]] static void refuse_at(int line, std::string_view cause);

 private:
  template <auto Method, class Self>
  static int call_method(lua_State* lua) {
    return (static_cast<Self*>(owner_of_closure(lua))->*Method)(lua);
  }
  static void push_closure(lua_State* lua, int (*function)(lua_State*), void* owner, int upvalues);
  static void* owner_of_closure(lua_State* lua);

  int option(lua_State* lua);
  int print(lua_State* lua);
  int random(lua_State* lua);

  const Script& script_;
  Voice voice_;
  const OptionReader* read_option_ = nullptr;  ///< Only while the top of the script runs.
  Value option_value_;                         ///< Kept here, since Lua's errors skip destructors.
  Sandbox sandbox_;
};

}  // namespace popsim::lua
