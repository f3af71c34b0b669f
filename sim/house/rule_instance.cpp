#include "sim/house/rule_instance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/files.h"
#include "sim/base/words.h"
#include "sim/chance/chance.h"
#include "sim/house/scripts.h"
#include "sim/play/outcomes.h"

namespace popsim::house {
namespace {

using Answer = Vocabulary::Answer;

// Games number their streams from the bottom.
constexpr Stream rule_stream{255};

void write_answer(Answer type, double answer, Sink& sink) {
  if (type == Answer::boolean) sink.boolean({}, answer != 0);
  if (type == Answer::whole) sink.integer({}, static_cast<int>(answer));
  if (type == Answer::number) sink.number({}, answer);
  if (type == Answer::seat) sink.integer({}, static_cast<int>(answer) + 1);
}

constexpr double no_answer = std::numeric_limits<double>::quiet_NaN();

/// NaN if the value is not of the type. An optional would stall a load in every call.
double as_answer(Answer type, const lua::Datum& value) {
  if (type == Answer::none) return 0;
  if (type == Answer::boolean)
    return value.is_boolean() ? static_cast<double>(value.kind == lua::Kind::yes) : no_answer;
  if (type == Answer::number ? !value.is_numeric() : !value.is_whole()) return no_answer;
  return type == Answer::seat ? value.number - 1 : value.number;
}

/// Tells apart the answers to a choice, if they fit: each seat has 24 bits, which are 0 if it gave none.
std::optional<lua::TraceTree::Key> key_of(std::span<const Task> answered) {
  constexpr int bytes = 3;
  constexpr int limit = 1 << (8 * bytes - 1);
  static_assert(std::size_t{max_players} * bytes <= sizeof(lua::TraceTree::Key));
  lua::TraceTree::Key key{};
  for (const Task& task : answered) {
    const int value = task.value();
    if (std::abs(value) >= limit) return std::nullopt;
    const auto bits = static_cast<std::uint64_t>(value) + limit;
    for (int byte = 0, at = bytes * index(task.seat); byte < bytes; ++byte, ++at)
      key[at / 8] |= (bits >> (8 * byte) & 0xFFU) << (8 * (at % 8));
  }
  return key;
}

}  // namespace

void RuleInstance::call_checked(const lua::Function& function, const auto& push_arguments,
                                const auto& take_result) {
  const auto push_all = [&](lua_State* lua, Sink& sink) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game_);
    push_arguments(lua, sink);
  };
  ++interpreted_calls_;
  sandbox().tidy();
  call(function, push_all, [&](lua_State* lua) {
    take_result(lua);
    if (const VainUse& vain = frame_.vain; has_acted_in_vain())
      refuse_at(vain.line, fmt::format("game.{}: {}", vain.verb->signature(), vain.cause));
    if (const char* upvalue = freeze_.changed_upvalue(lua))
      refuse_at(function.line, fmt::format("this function changed {}, but {}", upvalue, lua::Freeze::advice));
  });
}

/// A table is slow to make, and no script can change one. So where the details are one table that follows
/// from a few bytes, the registry keeps it, under a negative key, until the sandbox is next restored.
void RuleInstance::push_details(lua_State* lua, const Event& event, Sink& sink) const {
  const auto [low, high] = event.words;
  if (!vocabulary_.hooks[event.hook].has_all_in_its_bytes || high != 0 || low >> 48U != 0)
    return context_->write_details(event, sink);
  const lua_Integer key = -1 - static_cast<lua_Integer>(low << 8U | static_cast<unsigned>(event.hook));
  if (lua_rawgeti(lua, LUA_REGISTRYINDEX, key) != LUA_TNIL) return;
  lua_pop(lua, 1);
  const int top = lua_gettop(lua);
  context_->write_details(event, sink);
  if (lua_gettop(lua) != top + 1 || !lua_istable(lua, -1)) return;
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, LUA_REGISTRYINDEX, key);
}

void RuleInstance::push_arguments(lua_State* lua, Sink& sink, const Event& event, double usual) {
  const Vocabulary::Hook& hook = vocabulary_.hooks[event.hook];
  if (event.seat) write_value(sink, *event.seat);
  tracer_.is_recording() && !hook.has_all_in_its_bytes ? tracer_.push_details(lua)
                                                       : push_details(lua, event, sink);
  write_answer(hook.answer, usual, sink);
}

double RuleInstance::interpret_hook(const Event& event, double usual) {
  static constexpr ArrayBy<Answer, std::string_view, 5> wanted = {
      {"nothing", "true or false", "a whole number", "a number", "a seat"}};
  const Answer type = vocabulary_.hooks[event.hook].answer;
  frame_ = {.is_question = type != Answer::none};
  double answer = 0;
  call_checked(
      hooks_[event.hook], [&](lua_State* lua, Sink& sink) { push_arguments(lua, sink, event, usual); },
      [&](lua_State* lua) {
        answer = as_answer(type, lua::datum_at(lua, -1));
        if (std::isnan(answer))
          refuse_result(lua, hooks_[event.hook], fmt::format("; return {}, or usual", wanted[type]));
      });
  return answer;
}

double RuleInstance::call_hook(ScriptContext& context, const Event& event, double usual) {
  const Answer type = vocabulary_.hooks[event.hook].answer;
  context_ = &context;
  frame_ = {.is_question = type != Answer::none};
  double answer = no_answer;
  if (scripting_ >= (frame_.is_question ? Scripting::questions_traced : Scripting::traced)) {
    const Tracer::Invocation invocation{static_cast<std::size_t>(event.hook),
                                        hooks_[event.hook],
                                        {event.words[0], event.words[1], std::bit_cast<std::uint64_t>(usual)},
                                        &event};
    const auto push = [&](lua_State* lua, Sink& sink) { push_arguments(lua, sink, event, usual); };
    if (const lua::Step* done = tracer_.play(invocation, context.house.figures.data(), push)) {
      answer = as_answer(type, tracer_.datum({static_cast<lua::Kind>(done->a), done->b}));
      frame_.is_fixed = done->result == 0;
    }
    if (has_acted_in_vain()) throw StartOver();  // Only Lua knows the line.
  }
  if (std::isnan(answer)) answer = interpret_hook(event, usual);
  if (!event.seat && !rule_.binds_all && !frame_.has_asked_binds) check_reach(event.hook, usual, answer);
  return answer;
}

/// A function that has no seat, and didn't ask whom the rule binds, may act only on players who are bound.
void RuleInstance::check_reach(int position, double usual, double answer) const {
  const Vocabulary::Hook& hook = vocabulary_.hooks[position];
  const bool names_a_bound_seat = hook.answer == Answer::seat && answer >= 0 &&
                                  answer < context_->seating.size && is_bound(static_cast<Seat>(answer));
  if (!frame_.has_acted_on_others && (answer == usual || names_a_bound_seat)) return;
  throw PlayersIgnored(
      Origin::file(rule_.script->path()).at_line(hooks_[position].line),
      fmt::format("house.{}.players names only some, but {} acts for everyone, and doesn't ask game.binds; "
                  "let the rule bind all, or have that function ask game.binds(seat) before it acts",
                  rule_.name, hook.name));
}

double RuleInstance::answer(ScriptContext& context, const Event& question, double usual,
                            const Bounds& bounds) {
  const double answer = call_hook(context, question, usual);
  const Vocabulary::Hook& hook = vocabulary_.hooks[question.hook];
  if (answer == usual) return usual;
  if (hook.answer != Answer::seat) return std::clamp(answer, bounds.low, bounds.high);
  frame_.is_fixed = false;  // It depends on who is still in.
  if (answer >= 0 && answer < max_players && bounds.seats.has(static_cast<Seat>(answer))) return answer;
  if (answer >= 0 && answer < max_players && context.house.out.has(static_cast<Seat>(answer))) return usual;
  refuse_seat(question.hook, answer, bounds.seats);
}

void RuleInstance::refuse_seat(int hook, double answer, Seats allowed) const {
  std::vector<std::string> seats;
  for (const Seat seat : allowed) seats.push_back(std::to_string(index(seat) + 1));
  refuse_at(hooks_[hook].line,
            fmt::format("{} returned seat {}, but here it can only be {}; return one of those, or usual",
                        vocabulary_.hooks[hook].name, answer + 1, listed(seats, "or")));
}

void RuleInstance::note_change(ScriptContext& context, const Event& question, double usual, double answer) {
  context_ = &context;
  if (count_use()) tell_change(question, usual, answer);
}

void RuleInstance::tell_change(const Event& question, double usual, double answer) {
  const Vocabulary::Hook& hook = vocabulary_.hooks[question.hook];
  const auto spelled = [&](double value) -> std::string {
    if (hook.answer == Answer::boolean) return value != 0 ? "yes" : "no";
    return hook.answer == Answer::seat ? name(static_cast<Seat>(value)) : fmt::format("{}", value);
  };
  tell(common_events::house_rule, question.seat, hook.name,
       fmt::format("{}{}: {}, in place of {}.", hook.name,
                   question.seat ? " for " + name(*question.seat) : "", spelled(answer), spelled(usual)));
}

void RuleInstance::carry_out(const OwnChoice& choice, std::span<const Task> answered) {
  const auto write = [&](const Task& task, Sink& sink) { choice.write(task.value(), {}, sink); };
  const auto push = [&](lua_State*, Sink& sink) {
    if (!choice.is_sealed) {
      write_value(sink, answered.front().seat);
      return write(answered.front(), sink);
    }
    sink.list({}, context_->seating.seats(), [&](Seat seat) {
      const auto task = std::ranges::find(answered, seat, &Task::seat);
      task == answered.end() ? sink.boolean({}, false) : write(*task, sink);
    });
  };
  if (const auto key = scripting_ == Scripting::traced ? key_of(answered) : std::nullopt) {
    const bool is_done = tracer_.play({hooks_.size() + answered.front().choice, choice.function, *key},
                                      context_->house.figures.data(), push) != nullptr;
    if (has_acted_in_vain()) throw StartOver();
    if (is_done) return;
  }
  call_checked(choice.function, push, [](lua_State*) {});
}

void Rule::draw_secrets(std::span<int> figures, Seats seats, Random& random) const {
  for (int which = 0; which < std::ssize(declared.secrets); ++which) {
    const std::optional<Range> range = declared.secrets[which];
    if (!range) continue;
    const auto draw = [&] { return range->low + random.below(range->high - range->low + 1); };
    figures[memory_at(which)] = draw();
    for (const Seat seat : seats) figures[memory_at(which, seat)] = draw();
  }
}

void RuleInstance::set_up(ScriptContext& context) {
  context_ = &context;
  if (declared_.changes_the_box && context.story != nullptr)
    tell(common_events::house_rule, std::nullopt, "box", "");
  if (std::ranges::none_of(declared_.secrets, [](const auto& range) { return range.has_value(); })) return;
  frame_ = {};
  rule_.draw_secrets(context.house.figures, context.seating.everyone(), luck());
  for (int which = 0; which < std::ssize(declared_.secrets) && context.story != nullptr; ++which) {
    if (!declared_.secrets[which]) continue;
    std::string values;
    for (const Seat seat : context.seating.seats())
      values += fmt::format("{} {}, ", name(seat), figure(rule_.memory_at(which, seat)));
    tell(common_events::house_rule, std::nullopt, "secret",
         fmt::format("The secret {}: {}the table {}.", declared_.memory[which], values,
                     figure(rule_.memory_at(which))));
  }
}

/// Each call that wants luck has a stream of its own, by the rule's name, the step, and the number of such
/// calls before it in that step.
Random& RuleInstance::luck() {
  if (context_ == nullptr)
    throw RunError("math.random belongs to a game, and none has begun; call it at a moment");
  if (frame_.is_question) {
    throw RunError(
        "a question may be asked many times, so it can't use math.random; draw at a moment, and keep the "
        "result with game.set");
  }
  if (frame_.luck) return *frame_.luck;
  const int step = context_->step();
  int& calls = figure(rule_.lucky_calls_at());
  if (std::exchange(figure(rule_.lucky_step_at()), step) != step) calls = 0;
  const Chance& chance = context_->chance;
  const std::uint64_t seed =
      derived_seed(chance.seed(), SeedUse::house_rule, Digest().add(rule_.name).value(), calls++);
  return frame_.luck.emplace(Chance(seed, chance.game()).random(rule_stream, step));
}

bool RuleInstance::count_use() {
  int& fired = figure(rule_.fired_at());
  fired += static_cast<int>(fired + 1 < figure_limit);
  arguments_.did_something = true;
  return context_->story != nullptr;
}

void RuleInstance::tell(const EventType& type, std::optional<Seat> seat, std::string_view through,
                        const std::string& sentence) {
  Story& story = *context_->story;
  if (story.log != nullptr) {
    story.log->at_step(context_->step());
    story.log->add(type, seat, rule_.name, through, sentence);
  }
  if (story.is_full()) return;
  std::size_t line = story.lines.size();
  if (story.lines.empty() || story.lines.size() != told_up_to_)
    story.lines.push_back(fmt::format("  House rule {}: {}", rule_.name, declared_.says));
  if (!sentence.empty()) story.lines.push_back("    " + sentence);
  told_up_to_ = story.lines.size();
  while (line < told_up_to_) story.rule_lines.push_back(line++);
}

}  // namespace popsim::house
