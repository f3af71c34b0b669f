#include "sim/lua/source.h"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "sim/base/errors.h"
#include "sim/base/unicode.h"

namespace popsim::lua {
namespace {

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

}  // namespace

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

void refuse_foreign_characters(std::string_view source, const std::string& path) {
  for (const auto [text, line] : tokens_of(source)) {
    if (static_cast<unsigned char>(text[0]) < 0x80) continue;
    const std::string rest(source.substr(text.data() - source.data(), U8_MAX_LENGTH));
    const UChar32 code = icu::UnicodeString::fromUTF8(rest).char32At(0);
    std::array<char, 128> name{};
    UErrorCode status = U_ZERO_ERROR;
    u_charName(code, U_EXTENDED_CHAR_NAME, name.data(), name.size() - 1, &status);
    throw InputError(fmt::format(
        "{}:{}: this line has a {} (U+{:04X}), which Lua takes only in quotes and comments; {}", path, line,
        fold_case(name.data()), code,
        u_isUWhiteSpace(code) != 0 ? "type an ordinary space in its place" : "type it again in plain ASCII"));
  }
}

}  // namespace popsim::lua
