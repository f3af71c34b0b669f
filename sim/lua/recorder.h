#pragma once

// Records traces, by running a function's bytecode on symbols. A symbol is a light userdata, which no script
// can make, and stands for a number or a text in a register. Booleans and nil are never symbols: a trace
// forks on them at once. Lua's own API does all the work on other values, and sees a symbol only as an entry
// of a table.
//
// Whatever a trace can't express throws RunError, as a fault of the script does. Lua then runs the function.

#include <lua.hpp>

#include <optional>
#include <tuple>

#include "sim/lua/bytecode.h"
#include "sim/lua/sandbox.h"
#include "sim/lua/trace.h"

namespace popsim::lua {

inline void require_traceable(bool holds) {
  if (!holds) throw RunError("this can't be traced");
}

class Recorder {
 public:
  Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  virtual ~Recorder() = default;

  // These are like Lua's functions of the same names, and take symbols too.
  void arith(lua_State* lua, int op);
  bool compare(lua_State* lua, int left, int right, int op);
  /// Leaves all the results, and returns how many they are.
  int call(lua_State* lua, int arguments);

  /// Replaces a symbol with the value that it has now, on which the trace then forks.
  void pin(lua_State* lua, int at);
  /// The same for the top of the stack, only if it has been pinned before.
  void use_any_pin(lua_State* lua);

  /// Replaces the table of upvalues on top of the stack with a function that `call` can run.
  void push_closure(lua_State* lua, const Prototype& prototype);

 protected:
  struct Performed {
    Word outcome = 0;
    std::uint32_t place = 0;  ///< Of the result.
  };

  /// Finds the library's functions that have steps of their own. Call it before the top of the script runs.
  void prepare(lua_State* lua);

  /// Replaces these many upvalues with a function that `call` gives symbols to. They are numbered from 2.
  template <auto Method, class Self>
  static void push_method(lua_State* lua, Self* self, int upvalues = 0) {
    lua_pushlightuserdata(lua, static_cast<Recorder*>(self));
    lua_insert(lua, -1 - upvalues);
    lua_pushcclosure(lua, Sandbox::guarded<call_method<Method, Self>>, 1 + upvalues);
  }

  /// Has `call` use a method in place of a function of the library, which is its upvalue 2. The tag is 3.
  template <auto Method, class Self>
  static void stand_in(lua_State* lua, Self* self, const char* library, const char* name, int tag = 0) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, tag);
    push_method<Method>(lua, self, 2);
    lua_rawset(lua, LUA_REGISTRYINDEX);
    lua_pop(lua, 1);
  }

  /// Starts on a call that has taken these steps, of which the last had an outcome that leads nowhere yet.
  /// The function is run from its start, but those steps are not performed again.
  void begin(std::vector<Step> taken, Word outcome);
  /// The new steps, for a call that returns this.
  const std::vector<Step>& end(Operand result);

  /// Adds a step. One that has the same operands and `version` as an earlier one has its result, so a step
  /// with an effect has no version.
  Performed emit(Op op, std::uint32_t a, std::uint32_t b, std::optional<int> version = 0);

  /// Its place is 0 unless it is a number or a text.
  Operand operand_at(lua_State* lua, int at);
  /// Pushes anything but a table.
  static void push(lua_State* lua, Operand operand);

  Registers registers;

 private:
  virtual Word perform_now(const Step& step) = 0;

  template <auto Method, class Self>
  static int call_method(lua_State* lua) {
    auto* self = static_cast<Recorder*>(lua_touserdata(lua, lua_upvalueindex(1)));
    return (static_cast<Self*>(self)->*Method)(lua);
  }

  Operand compute(Op op, Kind kind, std::uint32_t a, std::uint32_t b = 0);
  std::uint32_t as_number(Operand operand);
  void push_constant(lua_State* lua, Kind kind, Word word) const;

  // In interpreter.cpp.
  void make_interpreted(lua_State* lua, int at);
  int interpret(lua_State* lua);

  // The stand-ins.
  int call_the_real_one(lua_State* lua);
  int extreme(lua_State* lua);
  int absolute(lua_State* lua);
  int rounded(lua_State* lua);
  int apply(lua_State* lua);
  int type(lua_State* lua);
  int sort(lua_State* lua);
  int is_less(lua_State* lua);

  std::map<const void*, Prototype> prototypes_;  ///< By closure. Those of a script's top never move.

  // Of the call that is being recorded.
  std::vector<Step> taken_;
  std::vector<Step> added_;
  std::size_t length_ = 0;  ///< Steps so far, taken or added.
  Word outcome_ = 0;        ///< Of the step that was performed last.
  std::map<std::tuple<Op, std::uint32_t, std::uint32_t, int>, Performed> known_;
};

}  // namespace popsim::lua
