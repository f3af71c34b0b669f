#pragma once

// Plays a rule's functions by their traces, which sim/lua/trace.h describes. While a trace is recorded, the
// script gets a `game` whose tables are empty proxies, and each value that it takes from them becomes a step.

#include <deque>
#include <set>

#include "sim/base/stop.h"
#include "sim/house/probe.h"
#include "sim/house/state.h"
#include "sim/lua/host.h"
#include "sim/lua/recorder.h"

namespace popsim::house {

class RuleInstance;

class Tracer final : public lua::Recorder {
 public:
  /// A call of the function at this position: the hooks come first, and then the choices.
  struct Invocation {
    std::size_t position;
    const lua::Function& function;
    lua::TraceTree::Key key;
    const Event* event = nullptr;  ///< Null for a choice.
  };
  /// Pushes the arguments that follow `game`.
  using PushArguments = std::function<void(lua_State*, Sink&)>;

  explicit Tracer(RuleInstance& instance) : instance_(instance) {}

  void before_top(lua_State* lua);
  void after_top(std::size_t functions) { functions_.resize(functions); }

  /// The step that ends the call, or null if Lua must run it. Throws StartOver if it may be half done.
  [[gnu::always_inline]] const lua::Step* play(const Invocation& invocation, const int* figures,
                                               const auto& push_arguments) {
    Function& function = functions_[invocation.position];
    if (function.credit < 0) {
      function.credit += allowance;
      return nullptr;
    }
    throw_if_stopped();
    invocation_ = &invocation;
    figures_ = figures;
    try {
      const lua::Step* last = nullptr;
      lua::Word outcome = 0;
      for (const lua::Step* step = function.tree.root(invocation.key); step != nullptr;
           step = function.tree.next(last, outcome)) {
        if (step->op == lua::Op::done) {
          function.credit += cost_of_interpreting;
          return step;
        }
        last = step;
        outcome = registers.perform(*step, *this);
      }
      return record(function, last, outcome, push_arguments);
    } catch (const RunError&) {
      recover(function);
      return nullptr;
    }
  }

  [[nodiscard]] std::uint64_t recordings() const { return recordings_; }
  [[nodiscard]] bool is_recording() const { return recording_ != nullptr; }

  /// For push_arguments: the details of the event, where they depend on the state of the game.
  void push_details(lua_State* lua);

  [[nodiscard]] lua::Datum datum(lua::Operand operand) const {
    if (operand.kind == lua::Kind::integer)
      return {operand.kind, static_cast<double>(registers[operand.place])};
    if (operand.kind == lua::Kind::number) return {operand.kind, registers.number(operand.place)};
    if (operand.kind == lua::Kind::text) return {operand.kind, 0, registers.text(registers[operand.place])};
    return {operand.kind};
  }
  /// Of a list that is an argument of a verb.
  [[nodiscard]] std::span<const lua::Operand> items(lua::Operand list) const { return lists_[list.place]; }

  // The steps that are the host's.
  [[nodiscard]] lua::Word load(const lua::Step& step) const { return figures_[step.a]; }
  [[gnu::noinline]] lua::Word perform(const lua::Step& step);

 private:
  /// What writes the values that a step reads.
  struct Source {
    enum class Type : std::uint8_t { field, details, verb };

    Type type{};
    std::size_t position = 0;  ///< Of the field or the verb.

    auto operator<=>(const Source&) const = default;
  };

  struct Read {
    Source source{};
    lua::Operand arguments{};  ///< Of a verb, as a list.
    Path path{};

    auto operator<=>(const Read&) const = default;
  };

  struct Proxy {
    Read read;
    int age = 0;  ///< Its age_of() when it was made.
    bool is_by_seat = false;
    std::optional<Performed> table{};  ///< The step that found it.
    bool is_complete = false;          ///< Whether all its entries are read.
  };

  /// Numbers equal things alike.
  template <class Thing>
  struct Numbering : std::vector<Thing> {
    std::uint32_t number_of(const Thing& thing) {
      const auto [entry, is_new] = numbers.try_emplace(thing, static_cast<std::uint32_t>(this->size()));
      if (is_new) this->push_back(thing);
      return entry->second;
    }

    std::map<Thing, std::uint32_t> numbers;
  };

  // Tracing must pay for itself. A function's credit is the time that it has saved, and while that is
  // negative Lua runs it. The allowance for each such call lets a large tree grow slowly until it does pay.
  static constexpr int allowance = 1;
  static constexpr int cost_of_interpreting = 16;
  static constexpr int cost_of_recording = 160;
  static constexpr int first_credit = 1000 * cost_of_recording;
  /// Of a path that can't be recorded, which may start the game over. If it is rare, the others still pay.
  static constexpr int cost_of_failing = first_credit / 4;

  struct Function {
    std::int64_t credit = first_credit;
    lua::TraceTree tree{};
    /// A script's table keeps its values when a verb changes the game. These are seen to be used after that,
    /// and so are read whole at once.
    std::set<Source> read_whole{};
  };

  [[gnu::noinline]] const lua::Step* record(Function& function, const lua::Step* last, lua::Word outcome,
                                            const PushArguments& push_arguments);
  [[gnu::noinline]] void recover(Function& function);
  lua::Word perform_now(const lua::Step& step) override { return registers.perform(step, *this); }
  template <auto Method>
  void set_method(lua_State* lua, const char* name);

  // What the script calls while it is recorded.
  int read_field(lua_State* lua);
  int use_verb(lua_State* lua);
  int random(lua_State* lua);
  int entry(lua_State* lua);
  int size(lua_State* lua);
  int length(lua_State* lua);
  int content(lua_State* lua);

  bool push_shortcut(lua_State* lua, std::size_t verb);
  lua::Operand list_of(lua_State* lua, int first, int count);
  void push_read(lua_State* lua, const Read& read);
  void push_proxy(lua_State* lua, const Proxy& proxy);
  static Proxy& proxy_at(lua_State* lua);
  /// Changes whenever the read may give something else.
  [[nodiscard]] int age_of(const Read& read) const {
    return read.source.type == Source::Type::verb ? version_ : epoch_;
  }
  void require_fresh(const Proxy& proxy);
  Performed emit_read(const Read& read) { return emit(lua::Op::read, reads_.number_of(read), 0, version_); }
  std::optional<lua::Kind> kind_by_seat(Read read);

  RuleInstance& instance_;
  std::vector<Function> functions_;
  Numbering<Read> reads_;
  Numbering<std::vector<lua::Operand>> lists_;
  int game_ = 0;       ///< In Lua's registry.
  int metatable_ = 0;  ///< The same, of all proxies.
  const Invocation* invocation_ = nullptr;
  const int* figures_ = nullptr;  ///< The game's, which hold the rule's memory.
  std::uint64_t recordings_ = 0;

  // Of the call that is being recorded.
  Function* recording_ = nullptr;
  std::deque<Proxy> proxies_;
  int version_ = 0;  ///< Counts the verbs that may have changed anything.
  int epoch_ = 0;    ///< Counts those that may have changed a field.
  bool must_record_anew_ = false;
};

}  // namespace popsim::house
