// What the top of a rule script declares.

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/settings/toml_writer.h"
#include "sim/base/words.h"
#include "sim/house/rule_instance.h"

namespace popsim::house {
namespace {

constexpr std::size_t max_names = 64;
constexpr std::size_t max_says = 1000;
constexpr std::size_t max_filled_says = 4 * max_says;

/// A name that no earlier declaration of its kind has.
std::string take_new_name(lua_State* lua, int at, const std::vector<std::string>& taken,
                          std::string_view example) {
  if (lua_type(lua, at) != LUA_TSTRING || !lua::is_plain_name(lua_tostring(lua, at)))
    throw RunError(fmt::format("give a name of letters, digits and _, as in {}", example));
  std::string name = lua::Sandbox::of(lua).copy_text(at);
  if (std::ranges::count(taken, name) > 0)
    throw RunError(fmt::format("{} is taken; give another name", excerpt(name)));
  if (taken.size() == max_names)
    throw RunError(fmt::format("a rule has at most {} names of a kind; split it in two", max_names));
  return name;
}

std::vector<std::string> take_words(lua_State* lua, int at) {
  std::vector<std::string> words;
  while (lua_rawgeti(lua, at, std::ssize(words) + 1) == LUA_TSTRING && words.size() < Answers::capacity) {
    std::string word = lua::as_one_line(lua::Sandbox::of(lua).copy_text(-1));
    if (std::ranges::count(words, word) > 0) break;
    words.push_back(std::move(word));
    lua_pop(lua, 1);
  }
  if (!lua_isnil(lua, -1) || words.size() < 2) {
    throw RunError(
        fmt::format(R"(a choice has 2 to {} different texts as its answers, such as {{ "yes", "no" }})",
                    Answers::capacity));
  }
  return words;
}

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
    if (open > max_filled_says)
      throw RunError(
          fmt::format("says has over {} bytes with its options filled in; name fewer", max_filled_says));
  }
  return text;
}

}  // namespace

RuleInstance::RuleInstance(const Rule& rule, const Vocabulary& vocabulary, Lexicon lexicon, lua::Voice voice,
                           const OptionReader& read_option)
    : Host(rule, voice, lua::StackSink::Tables::strict),
      rule_(rule),
      vocabulary_(vocabulary),
      lexicon_(std::move(lexicon)) {
  lexicon_.resize(vocabulary.nouns.size());
  start(read_option);
}

void RuleInstance::before_top(lua_State* lua) {
  set_method<&RuleInstance::declare_memory>(lua, this, "memory");
  set_method<&RuleInstance::declare_metric>(lua, this, "metric");
  set_method<&RuleInstance::declare_choice>(lua, this, "choice");
  prepare_game(lua);
}

void RuleInstance::after_top(lua_State* lua) {
  find_hooks(lua);
  find_says(lua);
  lua_newtable(lua);  // all that the game may call
  for (int position = 0; const OwnChoice& choice : choices_) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, choice.function.reference);
    lua_rawseti(lua, -2, ++position);
  }
  lua_pushglobaltable(lua);
  lua_rawseti(lua, -2, std::ssize(choices_) + 1);
  freeze_.apply(lua);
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
  if (declared_.hooks == 0) {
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

int RuleInstance::declare_memory(lua_State* lua) {
  require_top("memory");
  for (int at = 1; at <= std::max(1, lua_gettop(lua)); ++at)
    declared_.memory.push_back(take_new_name(lua, at, declared_.memory, R"(memory("swaps", "passes"))"));
  return 0;
}

int RuleInstance::declare_metric(lua_State* lua) {
  require_top("a metric");
  const std::string name =
      take_new_name(lua, 1, declared_.metrics, R"(metric("trios", "trios in the winner's pile"))");
  if (name == "fired") throw RunError("every rule has the metric fired; give yours another name");
  if (!lua_isnoneornil(lua, 2) && lua_type(lua, 2) != LUA_TSTRING)
    throw RunError("a metric's help is text; put it in quotes");
  declared_.metric_helps.push_back(lua_isnoneornil(lua, 2) ? name : lua::as_one_line(sandbox().copy_text(2)));
  declared_.metrics.push_back(name);
  return 0;
}

int RuleInstance::declare_choice(lua_State* lua) {
  require_top("a choice");
  declared_.has_choices = true;
  constexpr std::string_view example =
      R"(choice("reshake", { "keep", "again" }, function(game, seat, answer) ... end))";
  lua_settop(lua, 3);
  const lua::Function function = pop_function(lua);
  OwnChoice choice{{rule_.name, take_new_name(lua, 1, choice_names_, example), "", {}}, function};
  if (!function.is_defined())
    throw RunError(fmt::format("a choice ends with the function that carries it out, as in {}", example));

  std::optional<std::size_t>& noun = choice.noun_position;
  if (lua_istable(lua, 2)) {
    choice.words = take_words(lua, 2);
  } else {
    choice.noun = lua_type(lua, 2) == LUA_TSTRING ? sandbox().copy_text(2) : luaL_typename(lua, 2);
    std::vector<std::string> known = {"seat"};
    for (std::size_t at = 0; at < vocabulary_.nouns.size(); ++at) {
      if (!vocabulary_.nouns[at].can_be_chosen) continue;
      if (known.emplace_back(vocabulary_.nouns[at].name) == choice.noun) noun = at;
    }
    if (!noun && !choice.is_of_seats()) {
      throw RunError(
          fmt::format("a choice's answers are a list of words or a kind of thing, and {} has no {}; {}",
                      vocabulary_.game, excerpt(choice.noun), suggestion(choice.noun, known)));
    }
    if (noun) choice.words = lexicon_[*noun];
  }
  choice_names_.push_back(choice.name);
  choices_.push_back(std::move(choice));
  return 0;
}

}  // namespace popsim::house
