// What the operators and the library do to symbols.

#include "sim/lua/recorder.h"

#include <utility>

#include "sim/lua/values.h"

namespace popsim::lua {
namespace {

constexpr std::size_t longest_traced_text = 256;

bool is_symbol(lua_State* lua, int at) { return lua_type(lua, at) == LUA_TLIGHTUSERDATA; }

Operand symbol_at(lua_State* lua, int at) {
  const auto bits = std::bit_cast<std::uintptr_t>(lua_touserdata(lua, at));
  return {static_cast<Kind>(bits & 0xFFU), static_cast<std::uint32_t>(bits >> 8U)};
}

bool is_numeric(lua_State* lua, int at) {
  return is_symbol(lua, at) ? symbol_at(lua, at).is_numeric() : lua_type(lua, at) == LUA_TNUMBER;
}

bool is_one_symbolic_number(lua_State* lua) {
  return lua_gettop(lua) == 1 && is_symbol(lua, 1) && is_numeric(lua, 1);
}

/// The steps for an operator of Lua's. Where there is none, both operands are pinned.
struct StepsFor {
  std::optional<Op> integers{};
  std::optional<Op> numbers{};
};

StepsFor steps_for_arithmetic(int op) {
  if (op == LUA_OPADD) return {Op::add, Op::add_numbers};
  if (op == LUA_OPSUB) return {Op::subtract, Op::subtract_numbers};
  if (op == LUA_OPMUL) return {Op::multiply, Op::multiply_numbers};
  if (op == LUA_OPMOD) return {Op::modulo};
  if (op == LUA_OPIDIV) return {Op::floor_divide};
  return op == LUA_OPDIV ? StepsFor{{}, Op::divide_numbers} : StepsFor{};
}

}  // namespace

void Recorder::begin(std::vector<Step> taken, Word outcome) {
  taken_ = std::move(taken);
  added_.clear();
  length_ = 0;
  outcome_ = outcome;
  known_.clear();
}

const std::vector<Step>& Recorder::end(Operand result) {
  require_traceable(length_ >= taken_.size());
  added_.push_back({.result = static_cast<std::uint16_t>(length_),
                    .a = static_cast<std::uint32_t>(result.kind),
                    .b = result.place,
                    .after = outcome_});
  return added_;
}

Recorder::Performed Recorder::emit(Op op, std::uint32_t a, std::uint32_t b, std::optional<int> version) {
  const std::tuple key(op, a, b, version.value_or(-1));
  if (const auto known = known_.find(key); version && known != known_.end()) return known->second;
  require_traceable(length_ < Registers::variables);
  const auto place = static_cast<std::uint16_t>(length_++);
  if (place < taken_.size()) {
    require_traceable(taken_[place].op == op && taken_[place].a == a && taken_[place].b == b);
    return known_[key] = {length_ < taken_.size() ? taken_[length_].after : outcome_, place};
  }
  added_.push_back({.op = op, .result = place, .a = a, .b = b, .after = outcome_});
  outcome_ = perform_now(added_.back());
  return known_[key] = {outcome_, place};
}

Operand Recorder::compute(Op op, Kind kind, std::uint32_t a, std::uint32_t b) {
  const auto [is_not_covered, place] = emit(op, a, b);
  require_traceable(is_not_covered == 0);
  return {kind, place};
}

Operand Recorder::operand_at(lua_State* lua, int at) {
  if (is_symbol(lua, at)) return symbol_at(lua, at);
  const Datum datum = datum_at(lua, at);
  if (datum.kind == Kind::integer) return {datum.kind, registers.constant(lua_tointeger(lua, at))};
  if (datum.kind == Kind::number) return {datum.kind, registers.constant(std::bit_cast<Word>(datum.number))};
  if (datum.kind != Kind::text) return {datum.kind};
  require_traceable(datum.text.size() <= longest_traced_text);
  return {datum.kind, registers.constant(registers.word_for(datum.text))};
}

void Recorder::push(lua_State* lua, Operand operand) {
  if (operand.kind == Kind::nil) return lua_pushnil(lua);
  if (operand.kind < Kind::integer) return lua_pushboolean(lua, static_cast<int>(operand.kind == Kind::yes));
  const std::uintptr_t bits = std::uintptr_t{operand.place} << 8U | static_cast<unsigned>(operand.kind);
  lua_pushlightuserdata(lua, std::bit_cast<void*>(bits));
}

void Recorder::push_constant(lua_State* lua, Kind kind, Word word) const {
  if (kind == Kind::integer) return lua_pushinteger(lua, word);
  if (kind == Kind::text) return push_text(lua, registers.text(word));
  // The sign of a NaN may differ from Lua's, and tostring would show it.
  require_traceable(!std::isnan(std::bit_cast<double>(word)));
  lua_pushnumber(lua, std::bit_cast<double>(word));
}

void Recorder::pin(lua_State* lua, int at) {
  if (!is_symbol(lua, at)) return;
  const int slot = lua_absindex(lua, at);
  const Operand symbol = symbol_at(lua, at);
  push_constant(lua, symbol.kind, emit(Op::pin, symbol.place, 0).outcome);
  lua_replace(lua, slot);
}

void Recorder::use_any_pin(lua_State* lua) {
  if (is_symbol(lua, -1) && known_.contains({Op::pin, symbol_at(lua, -1).place, 0, 0})) pin(lua, -1);
}

std::uint32_t Recorder::as_number(Operand operand) {
  if (operand.kind == Kind::number) return operand.place;
  if (operand.place < Registers::variables) return compute(Op::to_number, Kind::number, operand.place).place;
  const auto number = static_cast<double>(registers[operand.place]);
  require_traceable(Registers::is_exact(number));
  return registers.constant(std::bit_cast<Word>(number));
}

void Recorder::arith(lua_State* lua, int op) {
  if (op == LUA_OPUNM && is_symbol(lua, -1)) {
    lua_pushinteger(lua, -1);
    return arith(lua, LUA_OPMUL);
  }
  const int first = op == LUA_OPUNM || op == LUA_OPBNOT ? -1 : -2;
  require_traceable(is_numeric(lua, first) && is_numeric(lua, -1));
  if (is_symbol(lua, first) || is_symbol(lua, -1)) {
    const Operand a = operand_at(lua, first);
    const Operand b = operand_at(lua, -1);
    const auto [of_integers, of_numbers] = steps_for_arithmetic(op);
    if (of_integers && a.kind == Kind::integer && b.kind == Kind::integer) {
      lua_pop(lua, 2);
      return push(lua, compute(*of_integers, Kind::integer, a.place, b.place));
    }
    if (of_numbers) {
      lua_pop(lua, 2);
      const std::uint32_t left = as_number(a);
      return push(lua, compute(*of_numbers, Kind::number, left, as_number(b)));
    }
  }
  pin(lua, first);
  pin(lua, -1);
  lua_arith(lua, op);
}

bool Recorder::compare(lua_State* lua, int left, int right, int op) {
  static_assert(LUA_OPEQ == 0 && LUA_OPLT == 1 && LUA_OPLE == 2);
  static constexpr std::array of_words = {Op::equal, Op::less, Op::at_most};
  static constexpr std::array of_numbers = {Op::numbers_equal, Op::number_less, Op::number_at_most};
  if (is_symbol(lua, left) || is_symbol(lua, right)) {
    const Operand a = operand_at(lua, left);
    const Operand b = operand_at(lua, right);
    if (a.kind == b.kind && (a.kind == Kind::integer || (a.kind == Kind::text && op == LUA_OPEQ)))
      return emit(of_words[op], a.place, b.place).outcome != 0;
    if (a.is_numeric() && b.is_numeric()) {
      const std::uint32_t first = as_number(a);
      return emit(of_numbers[op], first, as_number(b)).outcome != 0;
    }
    if (op == LUA_OPEQ) return false;
    pin(lua, left);
    pin(lua, right);
  }
  return lua_compare(lua, left, right, op) != 0;
}

int Recorder::call(lua_State* lua, int arguments) {
  const int function = lua_gettop(lua) - arguments;
  require_traceable(lua_isfunction(lua, function));
  make_interpreted(lua, function);
  lua_pushvalue(lua, function);
  if (lua_rawget(lua, LUA_REGISTRYINDEX) != LUA_TNIL) lua_copy(lua, -1, function);  // its stand-in
  const bool takes_symbols = lua_getupvalue(lua, function, 1) != nullptr && lua_touserdata(lua, -1) == this;
  lua_settop(lua, function + arguments);
  for (int at = 1; at <= arguments && !takes_symbols; ++at) pin(lua, function + at);
  lua_call(lua, arguments, LUA_MULTRET);
  return lua_gettop(lua) - function + 1;
}

void Recorder::prepare(lua_State* lua) {
  stand_in<&Recorder::extreme>(lua, this, "math", "min", static_cast<int>(Op::min));
  stand_in<&Recorder::extreme>(lua, this, "math", "max", static_cast<int>(Op::max));
  stand_in<&Recorder::absolute>(lua, this, "math", "abs");
  stand_in<&Recorder::rounded>(lua, this, "math", "floor", 1);
  stand_in<&Recorder::rounded>(lua, this, "math", "ceil", -1);
  for (int position = 0; const NumberFunction& function : number_functions)
    stand_in<&Recorder::apply>(lua, this, "math", function.name, position++);
  stand_in<&Recorder::type>(lua, this, "_G", "type");
  stand_in<&Recorder::sort>(lua, this, "table", "sort");
}

int Recorder::call_the_real_one(lua_State* lua) {
  for (int at = 1; at <= lua_gettop(lua); ++at) pin(lua, at);
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

/// The tag is Op::min or Op::max.
int Recorder::extreme(lua_State* lua) {
  const auto op = static_cast<Op>(lua_tointeger(lua, lua_upvalueindex(3)));
  require_traceable(is_numeric(lua, 1));
  for (int at = 2; at <= lua_gettop(lua); ++at) {
    require_traceable(is_numeric(lua, at));
    const Operand best = operand_at(lua, 1);
    const Operand next = operand_at(lua, at);
    if ((is_symbol(lua, 1) || is_symbol(lua, at)) && best.kind == Kind::integer &&
        next.kind == Kind::integer) {
      push(lua, compute(op, Kind::integer, best.place, next.place));
      lua_replace(lua, 1);
    } else if (op == Op::min ? compare(lua, at, 1, LUA_OPLT) : compare(lua, 1, at, LUA_OPLT)) {
      lua_copy(lua, at, 1);
    }
  }
  lua_settop(lua, 1);
  return 1;
}

int Recorder::absolute(lua_State* lua) {
  if (!is_one_symbolic_number(lua)) return call_the_real_one(lua);
  lua_pushinteger(lua, 0);
  // 0 - x, since -x would turn a float's 0 into -0.
  if (compare(lua, 1, 2, LUA_OPLE)) {
    lua_insert(lua, 1);
    arith(lua, LUA_OPSUB);
  }
  lua_settop(lua, 1);
  return 1;
}

/// The tag is 1 for math.floor, and -1 for math.ceil, which is -floor(-x).
int Recorder::rounded(lua_State* lua) {
  if (!is_one_symbolic_number(lua)) return call_the_real_one(lua);
  if (symbol_at(lua, 1).kind == Kind::integer) return 1;
  const bool is_up = lua_tointeger(lua, lua_upvalueindex(3)) < 0;
  if (is_up) arith(lua, LUA_OPUNM);
  push(lua, compute(Op::floor, Kind::integer, symbol_at(lua, 1).place));
  if (is_up) arith(lua, LUA_OPUNM);
  return 1;
}

/// The tag is a position in number_functions.
int Recorder::apply(lua_State* lua) {
  if (!is_one_symbolic_number(lua)) return call_the_real_one(lua);
  const auto function = static_cast<std::uint32_t>(lua_tointeger(lua, lua_upvalueindex(3)));
  push(lua, compute(Op::apply, Kind::number, as_number(symbol_at(lua, 1)), function));
  return 1;
}

int Recorder::type(lua_State* lua) {
  if (!is_symbol(lua, 1)) return call_the_real_one(lua);
  lua_pushstring(lua, is_numeric(lua, 1) ? "number" : "string");
  return 1;
}

int Recorder::is_less(lua_State* lua) {
  lua_pushboolean(lua, static_cast<int>(compare(lua, 1, 2, LUA_OPLT)));
  return 1;
}

/// The one function of the library that calls a script's.
int Recorder::sort(lua_State* lua) {
  if (lua_isnoneornil(lua, 2)) {
    lua_settop(lua, 1);
    push_method<&Recorder::is_less>(lua, this);
  } else {
    make_interpreted(lua, 2);
    require_traceable(lua_getupvalue(lua, 2, 1) != nullptr && lua_touserdata(lua, -1) == this);
    lua_settop(lua, 2);
  }
  return call_the_real_one(lua);
}

}  // namespace popsim::lua
