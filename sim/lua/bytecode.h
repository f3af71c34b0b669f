#pragma once

// Lua 5.4's compiled functions, as lua_dump gives them. Its lopcodes.h says what each instruction does.

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

struct lua_State;

namespace popsim::lua {

// clang-format off
enum class Opcode : std::uint8_t {
  move, loadi, loadf, loadk, loadkx, loadfalse, lfalseskip, loadtrue, loadnil,
  getupval, setupval, gettabup, gettable, geti, getfield, settabup, settable, seti, setfield, newtable, self,
  addi, addk, subk, mulk, modk, powk, divk, idivk, bandk, bork, bxork, shri, shli,
  add, sub, mul, mod, pow, div, idiv, band, bor, bxor, shl, shr, mmbin, mmbini, mmbink,
  unm, bnot, lnot, len, concat, close, tbc, jmp, eq, lt, le, eqk, eqi, lti, lei, gti, gei, test, testset,
  call, tailcall, ret, ret0, ret1, forloop, forprep, tforprep, tforcall, tforloop,
  setlist, closure, vararg, varargprep, extraarg
};
// clang-format on

struct Instruction {
  std::uint32_t bits = 0;

  [[nodiscard]] Opcode opcode() const { return static_cast<Opcode>(field(0, 7)); }
  [[nodiscard]] int a() const { return field(7, 8); }
  [[nodiscard]] bool k() const { return field(15, 1) != 0; }
  [[nodiscard]] int b() const { return field(16, 8); }
  [[nodiscard]] int c() const { return field(24, 8); }
  [[nodiscard]] int bx() const { return field(15, 17); }
  [[nodiscard]] int sb() const { return b() - 0x7F; }
  [[nodiscard]] int sc() const { return c() - 0x7F; }
  [[nodiscard]] int sbx() const { return bx() - 0xFFFF; }
  [[nodiscard]] int sj() const { return field(7, 25) - 0xFFFFFF; }

 private:
  [[nodiscard]] int field(unsigned first, unsigned size) const {
    return static_cast<int>(bits >> first & ((1U << size) - 1));
  }
};

struct Prototype {
  using Constant = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

  /// Where a new closure finds it: in a register of the function that makes it, or among that one's upvalues.
  struct Upvalue {
    bool is_in_a_register = false;
    int position = 0;
  };

  /// Of the Lua function on top of the stack.
  static Prototype of_function(lua_State* lua);

  int parameters = 0;
  int registers = 0;
  std::vector<Instruction> code;
  std::vector<Constant> constants;
  std::vector<Upvalue> upvalues;
  std::vector<Prototype> inner;
};

/// Of the Lua function on top of the stack. Stripped bytecode lacks the names and the lines.
[[nodiscard]] std::string bytecode_of(lua_State* lua, bool is_stripped = false);

}  // namespace popsim::lua
