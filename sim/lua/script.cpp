#include "sim/lua/script.h"

#include <fmt/core.h>
#include <lua.hpp>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "sim/base/files.h"
#include "sim/base/settings/reader.h"
#include "sim/base/unicode.h"
#include "sim/base/unicode_data.h"
#include "sim/base/words.h"
#include "sim/base/work_meter.h"
#include "sim/lua/bytecode.h"
#include "sim/lua/sandbox.h"

namespace popsim::lua {
namespace {

constexpr std::uint64_t max_file_size = 1U << 20U;
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
constexpr int max_printed_lines = 1000;
constexpr std::size_t max_printed_length = 4000;

struct Token {
  std::string_view text;
  int line = 0;
};

/// Of the long bracket that `text` starts with, as in [==[ ... ]==], or 0.
std::size_t length_of_long_bracket(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  return std::min(text.find(closing), text.size()) + closing.size();
}

/// Of the comment, text, word or other byte that `text` starts with. It may reach past the end.
std::size_t length_of_token(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t bracket = length_of_long_bracket(text.substr(2));
    return bracket > 0 ? 2 + bracket : text.find('\n');
  }
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0] && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
    return at + 1;
  }
  return std::max({std::size_t{1}, length_of_long_bracket(text), text.find_first_not_of(name_letters)});
}

/// Without comments and spaces.
std::vector<Token> tokens_of(std::string_view source) {
  std::vector<Token> tokens;
  for (int line = 1; !source.empty();) {
    const std::string_view text = source.substr(0, length_of_token(source));
    if (!text.starts_with("--") && static_cast<unsigned char>(text[0]) > ' ') tokens.push_back({text, line});
    line += static_cast<int>(std::ranges::count(text, '\n'));
    source.remove_prefix(text.size());
  }
  return tokens;
}

/// Each name that is declared local and is given a function, with the line of that function.
std::map<std::string, int> local_functions(const std::vector<Token>& tokens) {
  const auto is = [&](std::size_t at, std::string_view text) {
    return at < tokens.size() && tokens[at].text == text;
  };
  std::set<std::string_view> locals;
  std::map<std::string, int> functions;
  bool is_in_declaration = false;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    const auto [text, line] = tokens[at];
    is_in_declaration = is(at - 1, "local") || (is_in_declaration && (text == "," || is(at - 1, ",")));
    if (is_in_declaration || (is(at - 1, "function") && is(at - 2, "local"))) locals.insert(text);
    const bool is_given_a_function =
        is(at - 1, "function") || (is(at + 1, "=") && is(at + 2, "function") && !is(at - 1, "."));
    if (is_given_a_function && locals.contains(text)) functions.emplace(text, line);
  }
  return functions;
}

/// Refuses a character outside ASCII in the code, such as the no-break spaces and curly quotes that web pages
/// and word processors put in. Lua would name only its first byte.
void refuse_foreign_characters(std::string_view source, const std::string& path) {
  for (const auto [text, line] : tokens_of(source)) {
    if (static_cast<unsigned char>(text[0]) < 0x80) continue;
    const std::int32_t code = unicode_data::first_character(source.substr(text.data() - source.data()));
    Origin::file(path).at_line(line).refuse(
        fmt::format("this line has a {} (U+{:04X}), which Lua takes only in quotes and comments; {}",
                    fold_case(unicode_data::name_of(code)), code,
                    unicode_data::is_space(code) ? "type an ordinary space in its place"
                                                 : "type it again in plain ASCII"));
  }
}

// Reading an option allocates nothing in Lua, so no error of Lua's can jump over the strings.

void require(bool holds, const Option& option, std::string_view fault) {
  if (!holds) throw RunError(fmt::format("option {}: {}", excerpt(option.name), fault));
}

bool is_text(lua_State* lua, int at) {
  return lua_type(lua, at) == LUA_TSTRING && is_utf8(lua_tostring(lua, at));
}

void take_choices(lua_State* lua, Option& option) {
  require(lua_istable(lua, -1) && option.fallback.is<std::string>(), option,
          "choices is a list of texts, for a default that is text");
  for (int item = 1; lua_rawgeti(lua, -1, item) != LUA_TNIL; ++item) {
    require(is_text(lua, -1), option, "choices is a list of texts; put each in quotes");
    option.choices.push_back(Sandbox::of(lua).copy_text(-1));
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  require(std::ranges::count(option.choices, option.fallback.as<std::string>()) > 0, option,
          "the default is not among the choices; add it");
}

/// Takes the key and the value on top of the stack.
void take_detail(lua_State* lua, Option& option) {
  const std::string key = is_text(lua, -2) ? Sandbox::of(lua).copy_text(-2) : "";
  if (key == "min" || key == "max") {
    require(lua_type(lua, -1) == LUA_TNUMBER && std::abs(lua_tonumber(lua, -1)) <= 1e9 &&
                option.fallback.is_number(),
            option, "min and max are numbers within a billion of 0, for a default that is a number");
    (key == "min" ? option.limits.low : option.limits.high) = lua_tonumber(lua, -1);
  } else if (key == "whole") {
    require(lua_isboolean(lua, -1) && option.fallback.is_number(), option,
            "whole is true or false, for a default that is a number");
    option.is_whole = lua_toboolean(lua, -1) != 0;
  } else if (key == "help") {
    require(is_text(lua, -1), option, "help is text; put it in quotes");
    option.help = as_one_line(Sandbox::of(lua).copy_text(-1));
  } else {
    require(key == "choices", option,
            "its details are named min, max, whole, choices and help; remove the others");
    take_choices(lua, option);
  }
}

}  // namespace

std::shared_ptr<const Script> Script::load(const std::string& path, SettingsReader& reader,
                                           std::string_view key) {
  std::shared_ptr<const Script> script;
  try {
    script = *reader.cache().get<std::shared_ptr<const Script>>("lua " + path, [&] {
      return std::make_shared<const Script>(path, reader.cache().files.read(path, max_file_size));
    });
  } catch (const InputError& error) {
    const Origin& setting = reader.peek(key)->origin();
    throw InputError(setting.say(error.what()), {}, error.origin.line() > 0 ? error.origin : setting);
  }
  reader.note_input(path, script->digest_);
  if (!script->encoding_remark_.empty()) reader.note(path + ": " + script->encoding_remark_);
  return script;
}

Script::Script(std::string path, const std::string& bytes) : path_(std::move(path)) {
  if (bytes.starts_with(LUA_SIGNATURE))
    Origin::file(path_).refuse("this is compiled Lua, which is not safe to run; give its source");
  std::string text = decode_text(bytes, &encoding_remark_, path_);
  digest_ = Digest().add(text).hex();
  if (text.starts_with('#')) text.insert(0, "--");  // as the lua program allows
  refuse_foreign_characters(text, path_);
  may_read_settings_ = text.find("settings") != std::string::npos;
  const std::vector<Token> tokens = tokens_of(text);
  may_print_ = std::ranges::count(tokens, "print", &Token::text) > 0;
  local_functions_ = local_functions(tokens);

  try {
    Sandbox(path_).run([&](lua_State* lua) {
      if (luaL_loadbufferx(lua, text.data(), text.size(), Sandbox::chunk_name, "t") != LUA_OK) lua_error(lua);
      bytecode_ = bytecode_of(lua);
    });
  } catch (const ScriptError& error) {
    error.refuse();
  }
}

void Script::push(lua_State* lua) const {
  if (luaL_loadbufferx(lua, bytecode_.data(), bytecode_.size(), Sandbox::chunk_name, "b") != LUA_OK)
    lua_error(lua);
}

void Script::print(std::string_view line) const {
  if (WorkMeter::is_running()) return;
  const std::int64_t number = ++lines_printed_;
  if (number > max_printed_lines) return;
  std::size_t length = std::min(line.size(), max_printed_length);
  while (length > 0 && length < line.size() && U8_IS_TRAIL(line[length])) --length;
  fmt::print(stderr, "{}\n", as_one_line(line.substr(0, length)));
  if (number == max_printed_lines) fmt::print(stderr, "{}: the rest of what it prints is not shown\n", path_);
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && name.find_first_not_of(name_letters) == std::string_view::npos;
}

Option Option::from_arguments(lua_State* lua) {
  Option option;
  if (!is_text(lua, 1)) throw RunError(R"(an option needs a name, as in option("patience", 0.5))");
  option.name = Sandbox::of(lua).copy_text(1);
  require(is_plain_name(option.name), option, "a name has only letters, digits and _; rename it");

  if (lua_type(lua, 2) == LUA_TNUMBER) {
    option.fallback = lua_tonumber(lua, 2);
  } else if (lua_isboolean(lua, 2)) {
    option.fallback = lua_toboolean(lua, 2) != 0;
  } else {
    require(is_text(lua, 2), option,
            "it needs a default; give a number, a text, true or false after the name");
    option.fallback = Sandbox::of(lua).copy_text(2);
  }

  if (!lua_isnoneornil(lua, 3)) {
    require(lua_istable(lua, 3), option, "its details go in a table, as in { min = 0, max = 1 }");
    for (lua_pushnil(lua); lua_next(lua, 3) != 0; lua_pop(lua, 1)) take_detail(lua, option);
  }
  if (!option.fallback.is_number()) return option;
  const double number = option.fallback.number();
  const auto [low, high] = option.limits;
  require(number >= low && number <= high, option,
          fmt::format("the default is outside {} to {}; change it, or min and max", low, high));
  require(!option.is_whole || number == std::floor(number), option,
          "the default is not whole; round it, or remove whole");
  return option;
}

Value Option::read(SettingsReader& reader, const std::string& prefix) const {
  const std::string key = prefix + name;
  const About about{Source::user, help};
  if (fallback.is<bool>()) return reader.boolean(key, fallback.as<bool>(), about);
  if (is_whole) return reader.integer(key, static_cast<int>(fallback.number()), limits, about);
  if (fallback.is_number()) return reader.number(key, fallback.number(), limits, about);
  if (choices.empty()) return reader.text(key, fallback.as<std::string>(), about);
  const std::size_t usual = std::ranges::find(choices, fallback.as<std::string>()) - choices.begin();
  return choices[reader.one_of(key, usual, choices, about)];
}

}  // namespace popsim::lua
