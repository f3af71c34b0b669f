// What the top of a rule script declares.

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/words.h"
#include "sim/house/rule_instance.h"

namespace popsim::house {
namespace {

constexpr std::size_t max_names = 64;
constexpr std::size_t max_says = 1000;
constexpr std::size_t max_filled_says = 4 * max_says;

/// Lua passes arguments by position, so in row_size(game, usual) the seat would pass for the usual answer.
const char* misplaced_parameter(lua_State* lua, const lua::Function& function, const Vocabulary::Hook& hook) {
  std::vector<std::string> expected = split(replaced(hook.all_parameters(), " ", ""), ',');
  lua_rawgeti(lua, LUA_REGISTRYINDEX, function.reference);
  const char* misplaced = nullptr;
  for (int at = 0;; ++at) {
    const char* name = lua_getlocal(lua, nullptr, at + 1);
    if (name == nullptr) break;
    const auto place = std::ranges::find(expected, name);
    if (place != expected.end() && place - expected.begin() != at) misplaced = name;
  }
  lua_pop(lua, 1);
  return misplaced;
}

/// Of the noun that follows an option's value, as in "card[s]".
void choose_ending(std::string& text, std::size_t from, bool is_plural) {
  for (const std::string ending : {"s", "es"}) {
    if (const std::size_t at = text.find('[' + ending + ']', from); at < text.find('{', from))
      text.replace(at, ending.size() + 2, is_plural ? ending : "");
  }
}

std::string with_options_filled_in(std::string text, const Value::Map& options) {
  for (std::size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open)) {
    const std::size_t close = text.find('}', open);
    const std::string name = close == std::string::npos ? "" : text.substr(open + 1, close - open - 1);
    if (!lua::is_plain_name(name)) {
      ++open;
      continue;
    }
    const auto option = options.find(name);
    if (option == options.end()) {
      std::vector<std::string> known;
      for (const auto& entry : options) known.push_back(entry.first);
      throw RunError(fmt::format("says names {{{}}}, which is no option of the rule; {}", name,
                                 known.empty() ? "declare it with option" : suggestion(name, known)));
    }
    const std::string value = option->second.is_number() ? fmt::format("{}", option->second.number())
                                                         : lua::as_one_line(to_plain(option->second));
    text.replace(open, close + 1 - open, value);
    open += value.size();
    choose_ending(text, open, value != "1");
    if (open > max_filled_says)
      throw RunError(
          fmt::format("says has over {} bytes with its options filled in; name fewer", max_filled_says));
  }
  return text;
}

}  // namespace

RuleInstance::RuleInstance(const Rule& rule, const Vocabulary& vocabulary, Lexicon lexicon, lua::Voice voice,
                           const OptionReader& read_option, Declare declare)
    : Host(rule, voice, lua::StackSink::Tables::strict),
      rule_(rule),
      vocabulary_(vocabulary),
      lexicon_(std::move(lexicon)),
      declare_(std::move(declare)),
      declarations_(declarations_for(vocabulary)) {
  lexicon_.resize(vocabulary.nouns.size());
  for (const Vocabulary::Place& own : vocabulary.places) {
    place_names_.emplace_back(own.name);
    place_is_of_a_seat_.push_back(own.is_of_a_seat);
  }
  start(read_option);
}

std::vector<RuleInstance::CommonVerb> RuleInstance::common_declarations(const Vocabulary& vocabulary) {
  std::vector<CommonVerb> all = {
      {{"memory", "name: string, ...: string", "whole numbers to remember, for each seat and for the table"},
       &RuleInstance::declare_memory},
      {{"secret", "name: string, low, high",
        "memory that starts at random in a range, and that only its seat sees"},
       &RuleInstance::declare_secret},
      {{"metric", "name: string[, help: string]", "a figure that game.record gives"},
       &RuleInstance::declare_metric},
      {{"choice", "name: string, answers: string|table, action: fun(game: Game, seat: seat, answer: any)",
        "a decision, and the function(game, seat, answer) that carries it out"},
       &RuleInstance::declare_choice},
      {{"sealed_choice", "name: string, answers: string|table, action: fun(game: Game, answers: any[])",
        "one that several make unseen, and its function(game, answers)"},
       &RuleInstance::declare_sealed_choice},
  };
  if (!vocabulary.places.empty())
    all.push_back({{"place", R"(name: string[, each: "each"])",
                    R"(a place for pieces, face up; with "each", one for each seat)"},
                   &RuleInstance::declare_place});
  return all;
}

std::vector<Vocabulary::Entry> RuleInstance::declarations_for(const Vocabulary& vocabulary) {
  std::vector<Vocabulary::Entry> entries = vocabulary.declarations;
  for (const CommonVerb& common : common_declarations(vocabulary)) entries.push_back(common.entry);
  return entries;
}

void RuleInstance::before_top(lua_State* lua) {
  for (std::size_t position = 0; const Vocabulary::Entry& entry : declarations_)
    set_method<&RuleInstance::declare>(lua, this, std::string(entry.name).c_str(), position++);
  prepare_game(lua);
  tracer_.before_top(lua);
}

void RuleInstance::after_top(lua_State* lua) {
  find_hooks(lua);
  find_says(lua);
  if (const int type = lua_getglobal(lua, "cooperative"); type != LUA_TNIL && type != LUA_TBOOLEAN)
    throw RunError("cooperative is true or false; write cooperative = true");
  declared_.is_cooperative = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  lua_newtable(lua);  // all that the game may call
  for (int position = 0; const OwnChoice& choice : choices_) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, choice.function.reference);
    lua_rawseti(lua, -2, ++position);
  }
  lua_pushglobaltable(lua);
  lua_rawseti(lua, -2, std::ssize(choices_) + 1);
  freeze_.apply(lua);
  tracer_.after_top(hooks_.size() + choices_.size());
}

void RuleInstance::find_hooks(lua_State* lua) {
  std::vector<std::string> known;
  known.reserve(vocabulary_.hooks.size());
  for (const Vocabulary::Hook& hook : vocabulary_.hooks) known.emplace_back(hook.name);
  refuse_other_functions(lua, known, "question or moment", vocabulary_.game);
  for (const Vocabulary::Hook& hook : vocabulary_.hooks) {
    const lua::Function function = find_function(lua, hook.name, hook.all_parameters());
    if (const char* name = function.is_defined() ? misplaced_parameter(lua, function, hook) : nullptr)
      refuse_at(function.line, fmt::format("{0} has {1} in the wrong place; write function {0}({2})",
                                           hook.name, name, hook.all_parameters()));
    if (function.is_defined()) declared_.hooks |= std::uint64_t{1} << hooks_.size();
    hooks_.push_back(function);
  }
  if (declared_.hooks == 0 && !declared_.changes_the_box) {
    throw RunError(fmt::format(
        "the script defines no question or moment, so it does nothing; popsim rules {} --hooks lists them",
        vocabulary_.game));
  }
}

void RuleInstance::find_says(lua_State* lua) {
  const int type = lua_getglobal(lua, "says");
  if (type != LUA_TNIL && (type != LUA_TSTRING || lua_rawlen(lua, -1) > max_says)) {
    throw RunError(fmt::format(
        R"(says is the rule in a sentence of up to {} bytes, as in says = "No one robs Mia.")", max_says));
  }
  declared_.says = type == LUA_TNIL
                       ? "Its script doesn't say what it does."
                       : with_options_filled_in(lua::as_one_line(lua_tostring(lua, -1)), rule_.options);
  lua_pop(lua, 1);
}

/// The tag is the declaration's position.
int RuleInstance::declare(lua_State* lua) {
  const std::size_t position = tag_of(lua);
  const std::size_t own = vocabulary_.declarations.size();
  require_top(declarations_[position].name);
  arguments_ = {.lua = lua, .verb = &declarations_[position], .count = lua_gettop(lua)};
  if (position >= own) {
    const auto use = common_declarations(vocabulary_)[position - own].use;
    (this->*use)();
    return 0;
  }
  declared_.changes_the_box = true;
  if (!declare_) return 0;
  declare_(position, *this);
  refuse_spare_arguments();
  return 0;
}

/// A name that no earlier declaration of its kind has.
std::string RuleInstance::take_new_name(const std::vector<std::string>& taken, std::string_view example) {
  const int at = ++arguments_.taken;
  if (lua_type(arguments_.lua, at) != LUA_TSTRING || !lua::is_plain_name(lua_tostring(arguments_.lua, at)))
    throw RunError(fmt::format("give a name of letters, digits and _, as in {}", example));
  std::string given = sandbox().copy_text(at);
  if (std::ranges::count(taken, given) > 0)
    throw RunError(fmt::format("{} is taken; give another name", excerpt(given)));
  if (taken.size() >= max_names)
    throw RunError(fmt::format("a rule has at most {} names of a kind; split it in two", max_names));
  return given;
}

void RuleInstance::declare_memory() {
  while (arguments_.taken < std::max(1, arguments_.count)) {
    declared_.memory.push_back(take_new_name(declared_.memory, R"(memory("swaps", "passes"))"));
    declared_.secrets.emplace_back();
  }
}

void RuleInstance::declare_secret() {
  declared_.memory.push_back(take_new_name(declared_.memory, R"(secret("favorite", 1, 3))"));
  const int low = whole(-max_remembered, max_remembered);
  declared_.secrets.emplace_back(Range{low, whole(low, max_remembered)});
  refuse_spare_arguments();
}

void RuleInstance::declare_place() {
  std::vector<std::string> taken = place_names_;
  taken.insert(taken.end(), {"seat", "number", "piece"});
  for (const Vocabulary::Noun& noun : vocabulary_.nouns) taken.emplace_back(noun.name);
  place_names_.push_back(take_new_name(taken, R"(place("market"))"));
  place_is_of_a_seat_.push_back(has_more());
  if (has_more()) one_of({"each"}, "kind of place");
  ++declared_.places;
  refuse_spare_arguments();
}

void RuleInstance::declare_metric() {
  lua_State* lua = arguments_.lua;
  const std::string metric =
      take_new_name(declared_.metrics, R"(metric("trios", "trios in the winner's pile"))");
  if (metric == "fired") throw RunError("every rule has the metric fired; give yours another name");
  if (has_more() && lua_type(lua, 2) != LUA_TSTRING)
    throw RunError("a metric's help is text; put it in quotes");
  declared_.metric_helps.push_back(has_more() ? text() : metric);
  declared_.metrics.push_back(metric);
}

}  // namespace popsim::house
