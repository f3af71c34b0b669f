#include "sim/house/tracer.h"

#include "sim/base/work_meter.h"
#include "sim/house/prices.h"
#include "sim/house/rule_instance.h"

namespace popsim::house {
namespace {

using lua::Kind, lua::Op, lua::Operand, lua::require_traceable;

/// Of one function. With their constants and reads, these take a few megabytes.
constexpr std::size_t most_traced_steps = 100'000;

/// As an operand of Op::random, which then draws a float.
constexpr std::uint32_t no_range = ~std::uint32_t{0};

// A proxy's table holds only its Proxy and the entries that have been read, under these addresses.
constexpr std::array<char, 2> proxy_keys{};
constexpr const char* proxy_key = proxy_keys.data();
constexpr const char* entries_key = proxy_key + 1;

int refuse_to_trace(lua_State* lua) { return luaL_error(lua, "this can't be traced"); }

}  // namespace

template <auto Method>
void Tracer::set_method(lua_State* lua, const char* name) {
  push_method<Method>(lua, this);
  lua_setfield(lua, -2, name);
}

void Tracer::before_top(lua_State* lua) {
  prepare(lua);
  stand_in<&Tracer::random>(lua, this, "math", "random");

  lua_newtable(lua);
  set_method<&Tracer::entry>(lua, "__index");
  set_method<&Tracer::size>(lua, "__size");
  set_method<&Tracer::length>(lua, "__len");
  set_method<&Tracer::content>(lua, "__content");
  lua::set_function(lua, "__newindex", refuse_to_trace);
  metatable_ = luaL_ref(lua, LUA_REGISTRYINDEX);

  lua_newtable(lua);  // game
  lua_newtable(lua);  // its metatable
  lua_newtable(lua);  // the verbs
  for (int position = 0; const Vocabulary::Verb& verb : instance_.vocabulary_.verbs) {
    lua::push_text(lua, verb.name);
    lua_pushinteger(lua, position++);
    push_method<&Tracer::use_verb>(lua, this, 1);
    lua_rawset(lua, -3);
  }
  lua_newtable(lua);  // their metatable
  set_method<&Tracer::read_field>(lua, "__index");
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, "__index");
  lua::set_function(lua, "__newindex", refuse_to_trace);
  lua::set_function(lua, "__content", refuse_to_trace);
  lua_setmetatable(lua, -2);
  game_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

const lua::Step* Tracer::record(Function& function, const lua::Step* last, lua::Word outcome,
                                const PushArguments& push_arguments) {
  require_traceable(function.tree.size() < most_traced_steps);
  function.credit -= cost_of_recording;
  ++recordings_;
  recording_ = &function;
  proxies_.clear();
  version_ = epoch_ = 0;
  begin(function.tree.path_to(last), outcome);

  Operand result;
  instance_.sandbox().tidy();
  instance_.sandbox().run([&](lua_State* lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, invocation_->function.reference);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game_);
    lua::StackSink sink(lua, lua::StackSink::Tables::strict);
    push_arguments(lua, sink);
    call(lua, lua_gettop(lua) - 1);
    lua_settop(lua, 1);
    if (instance_.frame_.is_question) result = operand_at(lua, 1);
    require_traceable(instance_.freeze_.changed_upvalue(lua) == nullptr);
  });
  recording_ = nullptr;
  return function.tree.add(invocation_->key, last, end(result));
}

void Tracer::recover(Function& function) {
  recording_ = nullptr;
  if (std::exchange(must_record_anew_, false)) {
    function.tree = {};
  } else {
    function.credit -= cost_of_failing;
  }
  if (!instance_.frame_.is_question) throw StartOver();
}

lua::Word Tracer::perform(const lua::Step& step) {
  if (step.op == Op::random) {
    registers[step.result] = step.a == no_range
                                 ? std::bit_cast<lua::Word>(instance_.luck().uniform())
                                 : instance_.draw_between(registers[step.a], registers[step.b]);
    return 0;
  }
  const Read& read = reads_[step.a];
  Probe probe(read.path, registers);
  if (read.source.type == Source::Type::field) {
    WorkMeter::charge(prices::traced_field);
    instance_.context_->write_field(read.source.position, probe);
  } else if (read.source.type == Source::Type::details) {
    instance_.context_->write_details(*invocation_->event, probe);
  } else {
    const std::span arguments = items(read.arguments);
    instance_.arguments_ = {
        .traced = arguments.data(), .result = &probe, .count = static_cast<int>(arguments.size())};
    instance_.run_verb(read.source.position);
    if (probe.outermost() == 0) probe.boolean({}, instance_.arguments_.did_something);
    require_traceable(probe.outermost() == 1);
  }
  registers[step.result] = probe.word;
  return static_cast<lua::Word>(probe.kind);
}

/// The __index of `game`, for any name but a verb's.
int Tracer::read_field(lua_State* lua) {
  const Vocabulary& vocabulary = instance_.vocabulary_;
  const std::string_view name = lua::datum_at(lua, 2).text;
  const auto field = std::ranges::find(vocabulary.fields, name, &Vocabulary::Entry::name);
  require_traceable(field != vocabulary.fields.end());
  const Read read{{Source::Type::field, static_cast<std::size_t>(field - vocabulary.fields.begin())}};
  kind_by_seat(read) ? push_proxy(lua, {.read = read, .is_by_seat = true}) : push_read(lua, read);
  return 1;
}

/// What the first seat has in a field, if it is by seat. This takes no step, since Sink::by_seat says that it
/// is always so.
std::optional<Kind> Tracer::kind_by_seat(Read read) {
  read.path.seat = 0;
  Probe probe(read.path, registers);
  instance_.context_->write_field(read.source.position, probe);
  return probe.took_the_seat() ? std::optional(probe.kind) : std::nullopt;
}

void Tracer::push_details(lua_State* lua) {
  // The stack holds the function, and then its arguments so far.
  for (Read read{{Source::Type::details}}; lua_gettop(lua) <= invocation_->function.parameters;
       ++read.path.keys[0].position) {
    push_read(lua, read);
    if (lua_isnil(lua, -1)) return lua_pop(lua, 1);
  }
}

/// Its upvalue is the verb's position.
int Tracer::use_verb(lua_State* lua) {
  const auto position = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)));
  if (push_shortcut(lua, position)) return 1;
  const Read read{{Source::Type::verb, position}, list_of(lua, 1, lua_gettop(lua))};
  if (instance_.vocabulary_.verbs[position].only_reads) {
    push_read(lua, read);
    return 1;
  }
  const auto [kind, place] = emit(Op::read, reads_.number_of(read), 0, std::nullopt);
  const Operand result{static_cast<Kind>(kind), place};
  require_traceable(!result.is_table());
  push(lua, result);
  ++version_;
  if (!instance_.changes_no_field(position)) ++epoch_;
  return 1;
}

/// Most calls are of game.binds and game.get, which seldom need to be made.
bool Tracer::push_shortcut(lua_State* lua, std::size_t verb) {
  const Rule& rule = instance_.rule_;
  const auto is_a_seat = [&](int at) {
    if (operand_at(lua, at).kind != Kind::integer) return false;
    lua_pushinteger(lua, 0);
    lua_pushinteger(lua, instance_.context_->seating.size);
    const bool holds = compare(lua, -2, at, LUA_OPLT) && compare(lua, at, -1, LUA_OPLE);
    lua_pop(lua, 2);
    return holds;
  };
  const int count = lua_gettop(lua);
  if (instance_.is_verb(verb, &RuleInstance::binds) && rule.binds_all && count == 1 && is_a_seat(1)) {
    lua_pushboolean(lua, 1);
    return true;
  }
  if (!instance_.is_verb(verb, &RuleInstance::get) || count < 1 || count > 2) return false;
  pin(lua, 1);
  pin(lua, count);
  const std::vector<std::string>& names = instance_.declared_.memory;
  const auto which = std::ranges::find(names, lua::datum_at(lua, 1).text) - names.begin();
  if (which == std::ssize(names) || instance_.declared_.secrets[which] || (count == 2 && !is_a_seat(2)))
    return false;
  const auto owner = count == 2 ? std::optional(static_cast<Seat>(lua_tointeger(lua, 2) - 1)) : std::nullopt;
  push(lua,
       {Kind::integer, emit(Op::load, rule.memory_at(static_cast<int>(which), owner), 0, version_).place});
  return true;
}

/// Of values on the stack, which may be lists themselves.
Operand Tracer::list_of(lua_State* lua, int first, int count) {
  const int end = first + count;
  for (int at = first; at < end; ++at) {
    if (!lua_istable(lua, at)) continue;
    require_traceable(first == 1);
    while (lua_geti(lua, at, lua_gettop(lua) - count + 1) != LUA_TNIL)
      luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    const Operand list = list_of(lua, end, lua_gettop(lua) - end);
    lua_settop(lua, count);
    push(lua, list);
    lua_replace(lua, at);
  }
  std::vector<Operand> operands;
  for (int at = first; at < end; ++at) operands.push_back(operand_at(lua, at));
  return {Kind::list, lists_.number_of(operands)};
}

int Tracer::random(lua_State* lua) {
  if (lua_gettop(lua) == 0) {
    push(lua, {Kind::number, emit(Op::random, no_range, 0, std::nullopt).place});
    return 1;
  }
  if (lua_gettop(lua) == 1) {
    lua_pushinteger(lua, 1);
    lua_insert(lua, 1);
  }
  const Operand low = operand_at(lua, 1);
  const Operand high = operand_at(lua, 2);
  require_traceable(low.kind == Kind::integer && high.kind == Kind::integer);
  push(lua, {Kind::integer, emit(Op::random, low.place, high.place, std::nullopt).place});
  return 1;
}

void Tracer::push_read(lua_State* lua, const Read& read) {
  const Performed found = emit_read(read);
  const Operand value{static_cast<Kind>(found.outcome), found.place};
  if (value.kind == Kind::seats) {
    // There are few such lists, and a loop over one that is constant takes no step.
    const auto bits = static_cast<std::uint8_t>(emit(Op::pin, value.place, 0).outcome);
    return lua::StackSink(lua, lua::StackSink::Tables::strict).seats(Seats(bits));
  }
  value.is_table() ? push_proxy(lua, {.read = read, .table = found}) : push(lua, value);
}

void Tracer::push_proxy(lua_State* lua, const Proxy& proxy) {
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  lua_createtable(lua, 0, 2);
  Proxy& kept = proxies_.emplace_back(proxy);
  kept.age = age_of(proxy.read);
  lua_pushlightuserdata(lua, &kept);
  lua_rawsetp(lua, -2, proxy_key);
  lua_newtable(lua);
  lua_rawsetp(lua, -2, entries_key);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable_);
  lua_setmetatable(lua, -2);
  if (!recording_->read_whole.contains(proxy.read.source)) return;
  luaL_callmeta(lua, -1, "__content");
  lua_pop(lua, 1);
}

/// The first on the stack.
Tracer::Proxy& Tracer::proxy_at(lua_State* lua) {
  lua_rawgetp(lua, 1, proxy_key);
  auto& proxy = *static_cast<Proxy*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  return proxy;
}

void Tracer::require_fresh(const Proxy& proxy) {
  if (proxy.age == age_of(proxy.read)) return;
  must_record_anew_ = recording_->read_whole.insert(proxy.read.source).second;
  require_traceable(false);
}

/// A proxy's __index.
int Tracer::entry(lua_State* lua) {
  const Proxy& proxy = proxy_at(lua);
  lua_rawgetp(lua, 1, entries_key);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, 3) != LUA_TNIL) return 1;

  const lua::Datum key = lua::datum_at(lua, 2);
  const bool is_name = key.kind == Kind::text;
  const int last = proxy.is_by_seat ? instance_.context_->seating.size : std::numeric_limits<int>::max();
  const bool is_position = key.is_whole() && key.number >= 1 && key.number <= last;
  if (!proxy.is_complete && (proxy.is_by_seat ? is_position : is_position || is_name)) {
    require_fresh(proxy);
    Read read = proxy.read;
    if (proxy.is_by_seat) {
      read.path.seat = static_cast<int>(key.number) - 1;
    } else {
      require_traceable(read.path.length < std::ssize(read.path.keys));
      read.path.keys[read.path.length++] = {static_cast<int>(key.number),
                                            registers.text(registers.word_for(key.text))};
    }
    const Kind kind = proxy.is_by_seat ? kind_by_seat(read).value_or(Kind::nil) : Kind::nil;
    kind == Kind::list || kind == Kind::table ? push_proxy(lua, {read}) : push_read(lua, read);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 3);
  }
  require_traceable(!is_name || !lua_isnil(lua, -1));  // Lua refuses a name that the table lacks.
  return 1;
}

/// A proxy's __size.
int Tracer::size(lua_State* lua) {
  Proxy& proxy = proxy_at(lua);
  if (proxy.is_by_seat) {
    lua_pushinteger(lua, instance_.context_->seating.size);
    return 1;
  }
  if (!proxy.table) {
    require_fresh(proxy);
    proxy.table = emit_read(proxy.read);
    const auto kind = static_cast<Kind>(proxy.table->outcome);
    require_traceable(kind == Kind::list || kind == Kind::table);
  }
  push(lua, {Kind::integer, proxy.table->place});
  return 1;
}

/// A proxy's __len, for the library.
int Tracer::length(lua_State* lua) {
  size(lua);
  pin(lua, -1);
  return 1;
}

/// A proxy's __content, for pairs and next.
int Tracer::content(lua_State* lua) {
  Proxy& proxy = proxy_at(lua);
  if (!proxy.is_complete) {
    for (lua_Integer item = 1, count = luaL_len(lua, 1); item <= count; ++item, lua_settop(lua, 1))
      lua_geti(lua, 1, item);
    for (Read name = proxy.read; proxy.table && proxy.table->outcome == static_cast<lua::Word>(Kind::table);
         lua_settop(lua, 1)) {
      require_fresh(proxy);
      ++name.path.nth_name;
      push_read(lua, name);
      if (lua_isnil(lua, -1)) break;
      pin(lua, -1);
      lua_gettable(lua, 1);
    }
    proxy.is_complete = true;
  }
  lua_rawgetp(lua, 1, entries_key);
  return 1;
}

}  // namespace popsim::house
