// Runs bytecode for the Recorder. It needs no speed, since each trace is recorded once.

#include "sim/lua/recorder.h"
#include "sim/lua/values.h"

namespace popsim::lua {
namespace {

/// Against the sandbox's budget. So a call that is recorded is far within it, and one that is long is left to
/// Lua.
constexpr int cost_of_an_instruction = 500;

// An upvalue is a table that says where its value is: in a function's table of registers while that variable
// is in scope, and then in itself. Those of a script's top are copies, and can't be changed.
constexpr int holder_slot = 1;
constexpr int position_slot = 2;
constexpr int value_slot = 3;
constexpr int is_of_the_top_slot = 4;

/// Pops a holder into the upvalue below it.
void point_upvalue(lua_State* lua, int position) {
  lua_rawseti(lua, -2, holder_slot);
  lua_pushinteger(lua, position);
  lua_rawseti(lua, -2, position_slot);
}

/// Pops a value into the upvalue below it.
void close_upvalue(lua_State* lua) {
  lua_rawseti(lua, -2, value_slot);
  lua_pushvalue(lua, -1);
  point_upvalue(lua, value_slot);
}

/// One call of a function. The stack holds its arguments, and then a table with register r at r + 1 and any
/// open upvalue for it at -1 - r.
class Activation {
 public:
  Activation(Recorder& recorder, lua_State* lua, const Prototype& prototype)
      : recorder_(recorder), lua_(lua), prototype_(prototype), frame_(lua_gettop(lua) + 1) {}

  /// Returns the number of results.
  int run() {
    lua_createtable(lua_, prototype_.registers, 0);
    store(0, push_arguments(0), prototype_.parameters);
    for (;; lua_settop(lua_, frame_)) {
      Sandbox::of(lua_).charge(cost_of_an_instruction);
      const Instruction now = prototype_.code[next_++];
      const Opcode opcode = now.opcode();
      if (opcode == Opcode::ret0) return 0;
      if (opcode == Opcode::ret1) return load(now.a(), 1);
      if (opcode == Opcode::ret) return load(now.a(), now.b() - 1);
      if (opcode == Opcode::tailcall) return call_from(now.a(), now.b() - 1);
      if (opcode >= Opcode::addi && opcode <= Opcode::shr) {
        calculate(now);
      } else if (opcode >= Opcode::eq && opcode <= Opcode::testset) {
        next_ += static_cast<int>(holds(now) != now.k());
      } else {
        execute(now);
      }
    }
  }

 private:
  static constexpr int upvalues = lua_upvalueindex(3);

  void execute(Instruction now) {
    using enum Opcode;
    const int a = now.a();
    // clang-format off
    switch (now.opcode()) {
      case move: get(now.b()); break;
      case loadi: lua_pushinteger(lua_, now.sbx()); break;
      case loadf: lua_pushnumber(lua_, now.sbx()); break;
      case loadk: get_constant(now.bx()); break;
      case lfalseskip: ++next_; [[fallthrough]];
      case loadfalse: lua_pushboolean(lua_, 0); break;
      case loadtrue: lua_pushboolean(lua_, 1); break;
      case loadnil: return store(a, 0, now.b() + 1);
      case getupval: get_upvalue(now.b()); break;
      case setupval: return set_upvalue(now.b(), a);
      case gettabup: get_upvalue(now.b()); get_constant(now.c()); read_entry(); break;
      case gettable: get(now.b()); get(now.c()); read_entry(); break;
      case geti: get(now.b()); lua_pushinteger(lua_, now.c()); read_entry(); break;
      case getfield: get(now.b()); get_constant(now.c()); read_entry(); break;
      case self: get(now.b()); get(now.b()); set(a + 1); get_c(now); read_entry(); break;
      case settabup: get_upvalue(a); get_constant(now.b()); return write_entry(now);
      case settable: get(a); get(now.b()); return write_entry(now);
      case seti: get(a); lua_pushinteger(lua_, now.b()); return write_entry(now);
      case setfield: get(a); get_constant(now.b()); return write_entry(now);
      case newtable: make_table(now); break;
      case setlist: return fill_table(now);
      case unm: get(now.b()); recorder_.arith(lua_, LUA_OPUNM); break;
      case bnot: get(now.b()); recorder_.arith(lua_, LUA_OPBNOT); break;
      case lnot: lua_pushboolean(lua_, static_cast<int>(!is_true(now.b()))); break;
      case len: push_length(now.b()); break;
      case concat: load_pinned(a, now.b()); lua_concat(lua_, now.b()); break;
      case jmp: next_ += now.sj(); return;
      case call: return store(a, call_from(a, now.b() - 1), now.c() - 1);
      case vararg: return store(a, push_arguments(prototype_.parameters), now.c() - 1);
      case forprep: return begin_counting(now);
      case forloop: return count_on(now);
      case tforprep: require_traceable(!is_true(a + 3)); next_ += now.bx(); return;
      case tforcall: return store(a + 4, call_from(a, 2), now.c());
      case tforloop: return walk_on(now);
      case closure: make_closure(prototype_.inner[now.bx()]); break;
      case close: return close_upvalues(a);
      case mmbin: case mmbini: case mmbink: case varargprep: case extraarg: return;
      default: require_traceable(false);
    }
    // clang-format on
    set(a);
  }

  /// The opcodes from `addk` and from `add` are in the order of lua_arith's operators.
  void calculate(Instruction now) {
    const auto past = [&](Opcode first) { return static_cast<int>(now.opcode()) - static_cast<int>(first); };
    int op = LUA_OPADD;
    get(now.b());
    if (past(Opcode::add) >= 0) {
      op += past(Opcode::add);
      get(now.c());
    } else if (past(Opcode::addk) >= 0 && past(Opcode::shri) < 0) {
      op += past(Opcode::addk);
      get_constant(now.c());
    } else {
      lua_pushinteger(lua_, now.sc());
      if (now.opcode() != Opcode::addi) op = now.opcode() == Opcode::shri ? LUA_OPSHR : LUA_OPSHL;
      if (op == LUA_OPSHL) lua_insert(lua_, -2);
    }
    recorder_.arith(lua_, op);
    set(now.a());
  }

  bool holds(Instruction now) {
    using enum Opcode;
    const Opcode opcode = now.opcode();
    if (opcode == test) return is_true(now.a());
    if (opcode == testset) {
      const bool is_set = is_true(now.b());
      if (is_set == now.k()) set(now.a());
      return is_set;
    }
    get(now.a());
    if (opcode <= le) get(now.b());
    if (opcode == eqk) get_constant(now.b());
    if (opcode > eqk) lua_pushinteger(lua_, now.sb());
    if (opcode == gti || opcode == gei) lua_insert(lua_, -2);
    if (opcode == eq || opcode == eqk || opcode == eqi) return recorder_.compare(lua_, -2, -1, LUA_OPEQ);
    return recorder_.compare(lua_, -2, -1,
                             opcode == lt || opcode == lti || opcode == gti ? LUA_OPLT : LUA_OPLE);
  }

  void get(int reg) {
    lua_rawgeti(lua_, frame_, reg + 1);
    recorder_.use_any_pin(lua_);
  }
  void set(int reg) { lua_rawseti(lua_, frame_, reg + 1); }
  void get_c(Instruction now) { now.k() ? get_constant(now.c()) : get(now.c()); }

  /// Leaves the value on the stack.
  bool is_true(int reg) {
    get(reg);
    return lua_toboolean(lua_, -1) != 0;
  }

  void get_constant(int position) {
    const Prototype::Constant& constant = prototype_.constants[position];
    if (const auto* text = std::get_if<std::string>(&constant)) return push_text(lua_, *text);
    if (const auto* integer = std::get_if<std::int64_t>(&constant)) return lua_pushinteger(lua_, *integer);
    if (const auto* number = std::get_if<double>(&constant)) return lua_pushnumber(lua_, *number);
    const auto* boolean = std::get_if<bool>(&constant);
    boolean == nullptr ? lua_pushnil(lua_) : lua_pushboolean(lua_, static_cast<int>(*boolean));
  }

  /// Pushes registers, and returns how many. A count of -1 takes those up to the last that `store` set.
  int load(int first, int count) {
    if (count < 0) count = top_ - first;
    luaL_checkstack(lua_, count + LUA_MINSTACK, nullptr);
    for (int at = 0; at < count; ++at) get(first + at);
    return count;
  }

  void load_pinned(int first, int count) {
    for (int at = -load(first, count); at < 0; ++at) recorder_.pin(lua_, at);
  }

  /// Pops values into as many registers as are wanted, where -1 wants them all.
  void store(int first, int count, int wanted) {
    if (wanted < 0) wanted = count;
    top_ = first + wanted;
    luaL_checkstack(lua_, wanted + LUA_MINSTACK, nullptr);
    lua_settop(lua_, lua_gettop(lua_) - count + wanted);
    while (wanted > 0) set(first + --wanted);
  }

  int push_arguments(int skipped) {
    luaL_checkstack(lua_, frame_, nullptr);
    for (int at = skipped + 1; at < frame_; ++at) lua_pushvalue(lua_, at);
    return std::max(0, frame_ - 1 - skipped);
  }

  int call_from(int function, int arguments) {
    get(function);
    return recorder_.call(lua_, load(function + 1, arguments));
  }

  /// Of the table and the key on top of the stack.
  void read_entry() {
    recorder_.pin(lua_, -2);
    recorder_.pin(lua_, -1);
    lua_gettable(lua_, -2);
  }

  void write_entry(Instruction now) {
    recorder_.pin(lua_, -1);
    get_c(now);
    lua_settable(lua_, -3);
  }

  /// A table that stands for a part of the game has a __size, which may be a symbol.
  void push_length(int reg) {
    load_pinned(reg, 1);
    if (luaL_callmeta(lua_, -1, "__size") == 0) lua_len(lua_, -1);
  }

  // The length of a list with holes depends on the room that it has, so these two give it just what Lua
  // would.

  void make_table(Instruction now) {
    require_traceable(!now.k());
    lua_createtable(lua_, now.c(), now.b() == 0 ? 0 : 1 << (now.b() - 1));
  }

  void fill_table(Instruction now) {
    require_traceable(!now.k());
    const int count = now.b() == 0 ? top_ - now.a() - 1 : now.b();
    get(now.a());
    if (now.b() == 0) {
      lua_createtable(lua_, now.c() + count, 0);
      for (lua_pushnil(lua_); lua_next(lua_, -3) != 0;) {
        const lua_Integer key = lua_isinteger(lua_, -2) != 0 ? lua_tointeger(lua_, -2) : 0;
        require_traceable(key >= 1 && key <= now.c());
        lua_rawseti(lua_, -3, key);
      }
    }
    for (int item = 1; item <= count; ++item) {
      get(now.a() + item);
      lua_rawseti(lua_, -2, now.c() + item);
    }
    set(now.a());
  }

  // A numeric loop keeps its counter, its limit and its step in three registers, and shows the counter in a
  // fourth.

  void begin_counting(Instruction now) {
    load_pinned(now.a(), 3);
    const auto is_small = [&](int at) {
      return lua_isinteger(lua_, at) != 0 && std::abs(lua_tonumber(lua_, at)) < 0x1p31;
    };
    require_traceable(is_small(-3) && lua_type(lua_, -2) == LUA_TNUMBER &&
                      !std::isnan(lua_tonumber(lua_, -2)) && is_small(-1) && lua_tointeger(lua_, -1) != 0);
    if (!enters_loop(now, lua_tointeger(lua_, -3))) next_ += now.bx() + 1;
  }

  void count_on(Instruction now) {
    load_pinned(now.a(), 3);
    if (enters_loop(now, lua_tointeger(lua_, -3) + lua_tointeger(lua_, -1))) next_ -= now.bx();
  }

  bool enters_loop(Instruction now, lua_Integer counter) {
    const double excess = static_cast<double>(counter) - lua_tonumber(lua_, -2);
    if (lua_tointeger(lua_, -1) > 0 ? excess > 0 : excess < 0) return false;
    for (const int reg : {now.a(), now.a() + 3}) {
      lua_pushinteger(lua_, counter);
      set(reg);
    }
    return true;
  }

  void walk_on(Instruction now) {
    get(now.a() + 4);
    if (lua_isnil(lua_, -1)) return;
    set(now.a() + 2);
    next_ -= now.bx();
  }

  /// Pushes an upvalue, its holder and its position there.
  void find_upvalue(int position) {
    lua_rawgeti(lua_, upvalues, position + 1);
    lua_rawgeti(lua_, -1, holder_slot);
    lua_rawgeti(lua_, -2, position_slot);
  }

  void get_upvalue(int position) {
    find_upvalue(position);
    lua_rawget(lua_, -2);
  }

  void set_upvalue(int position, int reg) {
    find_upvalue(position);
    require_traceable(lua_rawgeti(lua_, -3, is_of_the_top_slot) == LUA_TNIL);
    lua_pop(lua_, 1);
    get(reg);
    lua_rawset(lua_, -3);
  }

  void make_closure(const Prototype& inner) {
    lua_newtable(lua_);
    for (int count = 0; const auto [is_in_a_register, position] : inner.upvalues) {
      if (!is_in_a_register) {
        lua_rawgeti(lua_, upvalues, position + 1);
      } else if (lua_rawgeti(lua_, frame_, -1 - position) == LUA_TNIL) {
        lua_pop(lua_, 1);
        lua_createtable(lua_, value_slot, 0);
        lua_pushvalue(lua_, frame_);
        point_upvalue(lua_, position + 1);
        lua_pushvalue(lua_, -1);
        lua_rawseti(lua_, frame_, -1 - position);
      }
      lua_rawseti(lua_, -2, ++count);
    }
    recorder_.push_closure(lua_, inner);
  }

  void close_upvalues(int first) {
    for (int reg = first; reg < prototype_.registers; ++reg, lua_settop(lua_, frame_)) {
      if (lua_rawgeti(lua_, frame_, -1 - reg) == LUA_TNIL) continue;
      get(reg);
      close_upvalue(lua_);
      lua_pushnil(lua_);
      lua_rawseti(lua_, frame_, -1 - reg);
    }
  }

  Recorder& recorder_;
  lua_State* lua_;
  const Prototype& prototype_;
  int frame_;     ///< The table's place on the stack.
  int next_ = 0;  ///< The instruction.
  int top_ = 0;   ///< Past the last register that `store` set.
};

}  // namespace

int Recorder::interpret(lua_State* lua) {
  return Activation(*this, lua, *static_cast<const Prototype*>(lua_touserdata(lua, lua_upvalueindex(2))))
      .run();
}

void Recorder::push_closure(lua_State* lua, const Prototype& prototype) {
  lua_pushlightuserdata(lua, const_cast<Prototype*>(&prototype));
  lua_insert(lua, -2);
  push_method<&Recorder::interpret>(lua, this, 2);
}

/// Replaces a function that Lua itself would run.
void Recorder::make_interpreted(lua_State* lua, int at) {
  if (!lua_isfunction(lua, at) || lua_iscfunction(lua, at) != 0) return;
  lua_pushvalue(lua, at);
  Prototype& prototype = prototypes_[lua_topointer(lua, at)];
  if (prototype.code.empty()) prototype = Prototype::of_function(lua);
  lua_createtable(lua, static_cast<int>(prototype.upvalues.size()), 0);
  for (int number = 1; number <= std::ssize(prototype.upvalues); ++number) {
    lua_createtable(lua, is_of_the_top_slot, 0);
    lua_getupvalue(lua, at, number);
    close_upvalue(lua);
    lua_pushboolean(lua, 1);
    lua_rawseti(lua, -2, is_of_the_top_slot);
    lua_rawseti(lua, -2, number);
  }
  push_closure(lua, prototype);
  lua_replace(lua, at);
  lua_pop(lua, 1);
}

}  // namespace popsim::lua
