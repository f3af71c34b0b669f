// A rule's choices, from their declaration to their answers.

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/words.h"
#include "sim/base/work_meter.h"
#include "sim/house/prices.h"
#include "sim/house/rule_instance.h"
#include "sim/play/decider.h"

namespace popsim::house {
namespace {

constexpr int max_offers_in_a_row = 1000;
constexpr Stream offer_stream{254};

/// Appends the texts of a list.
void add_words(lua_State* lua, int at, std::vector<std::string>& words, bool has_things) {
  for (int item = 1; lua_rawgeti(lua, at, item) == LUA_TSTRING && words.size() < Answers::capacity; ++item) {
    std::string word = lua::as_one_line(lua::Sandbox::of(lua).copy_text(-1));
    if (std::ranges::count(words, word) > 0) break;
    words.push_back(std::move(word));
    lua_pop(lua, 1);
  }
  if (!lua_isnil(lua, -1) || (words.size() < 2 && !has_things)) {
    throw RunError(
        fmt::format(R"(a choice has 2 to {} different texts as its answers, such as {{ "yes", "no" }})",
                    Answers::capacity));
  }
}

}  // namespace

void RuleInstance::declare_choice() {
  constexpr std::string_view example =
      R"(choice("reshake", { "keep", "again" }, function(game, seat, answer) ... end))";
  constexpr int answers_at = 2;
  lua_State* lua = arguments_.lua;
  lua_settop(lua, answers_at + 1);
  const lua::Function function = pop_function(lua);
  OwnChoice choice{{rule_.name, take_new_name(choice_names_, example), "", {}}, function};
  if (!function.is_defined())
    throw RunError(fmt::format("a choice ends with the function that carries it out, as in {}", example));

  if (lua_istable(lua, answers_at)) {
    lua_pushliteral(lua, "of");
    const bool has_things = lua_rawget(lua, answers_at) != LUA_TNIL;
    if (has_things) take_kind_of_answer(choice, lua_gettop(lua));
    if (choice.is_of_seats() || choice.is_of_numbers())
      throw RunError("words can't be offered along with seats or numbers; make two choices of it");
    choice.noun.clear();
    add_words(lua, answers_at, choice.words, has_things);
  } else {
    take_kind_of_answer(choice, answers_at);
  }
  declared_.has_choices = true;
  choice_names_.push_back(choice.name);
  choices_.push_back(std::move(choice));
}

void RuleInstance::declare_sealed_choice() {
  declare_choice();
  choices_.back().is_sealed = true;
}

void RuleInstance::take_kind_of_answer(OwnChoice& choice, int at) {
  lua_State* lua = arguments_.lua;
  choice.noun = lua_type(lua, at) == LUA_TSTRING ? sandbox().copy_text(at) : luaL_typename(lua, at);
  std::vector<std::string> known = {"seat", "number"};
  for (std::size_t noun = 0; noun < vocabulary_.nouns.size(); ++noun) {
    if (vocabulary_.nouns[noun].can_be_chosen &&
        known.emplace_back(vocabulary_.nouns[noun].name) == choice.noun)
      choice.noun_position = noun;
  }
  for (int name = 0; name < std::ssize(place_names_); ++name) {
    if (known.emplace_back(place_names_[name]) == choice.noun) choice.place = name;
  }
  if (!place_names_.empty()) known.emplace_back("piece");
  if (std::ranges::count(known, choice.noun) == 0) {
    throw RunError(
        fmt::format("a choice's answers are a list of words or a kind of thing, and {} has no {}; {}",
                    vocabulary_.game, excerpt(choice.noun), suggestion(choice.noun, known)));
  }
  if (choice.is_of_seats() || choice.is_of_numbers()) return;
  choice.words = lexicon_[choice.noun_position.value_or(0)];
  choice.things = static_cast<int>(choice.words.size());
  if (!choice.noun_position) choice.noun = vocabulary_.nouns.front().name;
}

void RuleInstance::offer() {
  WorkMeter::charge(prices::offer);
  State& house = context_->house;
  Task task{.rule = rule_.position, .choice = one_of(choice_names_, "choice")};
  task.seat = seat();
  const OwnChoice& choice = choices_[task.choice];
  if (std::exchange(frame_.hidden_from, {}).has(task.seat)) {
    refuse(
        "this function has just read a secret that the player can't see, so the habit could see through it; "
        "make the offer first, or read the secret in the choice's function");
  }

  // The habit comes first, but may be anything if no answer is open.
  const int habit_at = ++arguments_.taken;
  const bool is_of_numbers = choice.is_of_numbers();
  if (is_of_numbers) {
    take_range(task);
  } else {
    task.narrowed = take_narrowing(choice);
  }
  const Answers answers = answers_now(task);
  if (answers.empty()) return;
  if (!is_of_numbers) {
    const int end = std::exchange(arguments_.taken, habit_at - 1);
    task.habit = take_answer_to(choice);
    const bool is_out = choice.is_of_seats() && house.out.has(static_cast<Seat>(task.habit));
    if (!answers.has(task.habit) && !is_out) {
      std::vector<std::string> open;
      for (const int answer : answers)
        open.push_back(choice.is_of_seats() ? std::to_string(answer + 1) : choice.words[answer]);
      refuse_argument("an answer that is open to the player: " + listed(open, "or"));
    }
    arguments_.taken = end;
  }
  if (++house.offers_in_a_row > max_offers_in_a_row) {
    refuse(
        fmt::format("{} offers have come in a row, and the game can't go on; look for a choice that always "
                    "offers again",
                    with_commas(max_offers_in_a_row)));
  }
  if (frame_.has_read_a_secret || (choice.is_sealed && frame_.luck)) task.possible_habits = answers;
  task.number = house.offers++;
  house.agenda.insert(house.agenda.begin() + frame_.offers++, task);
  // An offer is no use of the rule, until an answer changes something.
  arguments_.did_something = true;
  uses_pieces();
}

Answers RuleInstance::take_narrowing(const OwnChoice& choice) {
  if (!has_more()) return Answers::first(Answers::capacity);
  Answers narrowed;
  take_each("a list of answers", [&] { narrowed.add(take_answer_to(choice)); });
  return narrowed;
}

/// Takes the lowest and the highest number, and then the habit before them. Of a range that is too wide to
/// list, evenly spaced numbers are offered, with the habit among them.
void RuleInstance::take_range(Task& task) {
  const int habit_at = arguments_.taken;
  const int low = whole(-max_remembered, max_remembered);
  const int high = whole(-max_remembered, max_remembered);
  if (low > high) return;
  const int end = std::exchange(arguments_.taken, habit_at - 1);
  const int habit = whole(low, high);
  arguments_.taken = end;
  const int step = (high - low) / Answers::capacity + 1;
  task.habit = (habit - low) / step;
  task.scale = {habit - task.habit * step, step};
  task.narrowed = Answers::first((high - task.scale.first) / step + 1);
}

int RuleInstance::take_answer_to(const Choice& choice) {
  if (choice.is_of_seats()) return index(seat());
  return one_of(choice.words, choice.noun.empty() ? "answer" : std::string_view(choice.noun));
}

Answers RuleInstance::answers_now(const Task& task) const {
  const OwnChoice& choice = choices_[task.choice];
  const Seats still_in = context_->seating.everyone() - context_->house.out;
  if (!still_in.has(task.seat)) return {};
  if (choice.is_of_seats()) return task.narrowed & Answers(still_in.bits());
  if (choice.is_of_numbers()) return task.narrowed;

  const Answers things = Answers::first(choice.things);
  Answers offered = choice.noun_position ? context_->offered(*choice.noun_position, task.seat) : things;
  if (choice.place) offered = offered & kinds_in(spot_of(*choice.place, task.seat));
  return (task.narrowed & Answers::first(static_cast<int>(choice.words.size()))) - (things - offered);
}

/// An earlier offer may have taken some of this one's answers away, or all.
std::optional<int> RuleInstance::put_to_player(const Task& task) {
  ScriptContext& context = *context_;
  const Answers answers = answers_now(task);
  if (answers.empty()) return std::nullopt;
  const int habit = answers.has(task.habit) ? task.habit : answers[0];
  if (answers.size() == 1) return habit;

  Random random = context.chance.random(offer_stream, task.number);
  const int answer = context.ask_player(
      task.seat, {choices_[task.choice], answers, habit, context.scores(), task.scale}, random);
  context_ = &context;  // The player may have played imagined games by this rule meanwhile.
  if (!answers.has(answer))
    refuse_move(context.seating.player[task.seat], "an offer takes one of its answers");
  return answer;
}

void RuleInstance::settle_offers(ScriptContext& context) {
  context_ = &context;
  std::vector<Task>& agenda = context.house.agenda;
  const OwnChoice& choice = choices_[agenda.front().choice];
  // The answers wait on the agenda, so that a game which is resumed at a later one has them.
  auto next = agenda.begin();
  for (Seats asked; next != agenda.end() && (asked.empty() || choice.is_sealed); ++next) {
    if (next->moment || next->rule != rule_.position || &choices_[next->choice] != &choice ||
        asked.has(next->seat))
      break;
    asked.add(next->seat);
    if (!next->answer) next->answer = put_to_player(*next);
  }
  answered_.clear();
  std::copy_if(agenda.begin(), next, std::back_inserter(answered_),
               [](const Task& task) { return task.answer.has_value(); });
  agenda.erase(agenda.begin(), next);
  if (answered_.empty()) return;

  frame_ = {};
  for (const Task& task : answered_) {
    if (context.story == nullptr) break;
    tell(common_events::choice, task.seat, choice.name,
         fmt::format("{} answers {}{}: {}.", name(task.seat), choice.name,
                     choice.is_sealed ? " in secret" : "", spelled(task)));
  }
  carry_out(choice, answered_);
}

std::string RuleInstance::spelled(const Task& task) const {
  const Choice& choice = choices_[task.choice];
  const int value = task.value();
  if (choice.is_of_seats()) return name(static_cast<Seat>(value));
  return choice.is_of_numbers() ? std::to_string(value) : choice.words[value];
}

}  // namespace popsim::house
