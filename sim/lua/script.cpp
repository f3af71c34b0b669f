#include "sim/lua/script.h"

#include <fmt/core.h>
#include <lua.hpp>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <set>

#include "sim/base/files.h"
#include "sim/base/settings/reader.h"
#include "sim/base/unicode.h"
#include "sim/lua/sandbox.h"

namespace popsim::lua {
namespace {

constexpr std::uint64_t max_file_size = 1U << 20U;
constexpr int max_printed_lines = 1000;
constexpr std::size_t max_printed_length = 4000;

int append_to_string(lua_State*, const void* bytes, std::size_t size, void* string) {
  static_cast<std::string*>(string)->append(static_cast<const char*>(bytes), size);
  return 0;
}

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
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  return std::max({std::size_t{1}, length_of_long_bracket(text), text.find_first_not_of(letters)});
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
std::map<std::string, int> local_functions(std::string_view source) {
  const std::vector<Token> tokens = tokens_of(source);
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
    const std::string rest(source.substr(text.data() - source.data(), U8_MAX_LENGTH));
    const UChar32 code = icu::UnicodeString::fromUTF8(rest).char32At(0);
    std::array<char, 128> name{};
    UErrorCode status = U_ZERO_ERROR;
    u_charName(code, U_EXTENDED_CHAR_NAME, name.data(), name.size() - 1, &status);
    Origin::file(path).at_line(line).refuse(fmt::format(
        "this line has a {} (U+{:04X}), which Lua takes only in quotes and comments; {}",
        fold_case(name.data()), code,
        u_isUWhiteSpace(code) != 0 ? "type an ordinary space in its place" : "type it again in plain ASCII"));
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
  local_functions_ = local_functions(text);

  try {
    Sandbox(path_).run([&](lua_State* lua) {
      if (luaL_loadbufferx(lua, text.data(), text.size(), Sandbox::chunk_name, "t") != LUA_OK) lua_error(lua);
      lua_dump(lua, append_to_string, &bytecode_, 0);
    });
  } catch (const ScriptError& error) {
    error.refuse();
  }
}

int Script::line_of_local_function(std::string_view name) const {
  const auto found = local_functions_.find(std::string(name));
  return found == local_functions_.end() ? 0 : found->second;
}

void Script::push(lua_State* lua) const {
  if (luaL_loadbufferx(lua, bytecode_.data(), bytecode_.size(), Sandbox::chunk_name, "b") != LUA_OK)
    lua_error(lua);
}

void Script::print(std::string_view line) const {
  const std::int64_t number = ++lines_printed_;
  if (number > max_printed_lines) return;
  std::size_t length = std::min(line.size(), max_printed_length);
  while (length > 0 && length < line.size() && (static_cast<unsigned char>(line[length]) & 0xC0U) == 0x80U)
    --length;  // mid-character
  fmt::print(stderr, "{}\n", as_one_line(line.substr(0, length)));
  if (number == max_printed_lines) fmt::print(stderr, "{}: the rest of what it prints is not shown\n", path_);
}

}  // namespace popsim::lua
