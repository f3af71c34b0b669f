#include "sim/base/settings/toml_reader.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "sim/base/errors.h"
#include "sim/base/files.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr int max_key_parts = 32;
constexpr int max_nesting = 32;

/// The position after the TOML string that starts at `start`.
std::size_t skip_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool is_multiline = text.substr(start).starts_with(triple);
  for (std::size_t at = start + (is_multiline ? 3 : 1); at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (is_multiline && text.substr(at).starts_with(triple)) {
      return std::min(text.find_first_not_of(quote, at), text.size());
    } else if (!is_multiline && (text[at] == quote || text[at] == '\n')) {
      return at + 1;
    }
  }
  return text.size();
}

/// toml++ 3.3 recurses once for each part of a key, so a long one must not reach it.
void check_depth(std::string_view text, const Origin& origin) {
  int parts = 1;
  int nesting = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '"' || c == '\'') {
      at = skip_string(text, at);
    } else if (c == '#') {
      at = text.find('\n', at);
    } else {
      if (c == '.') ++parts;
      if (c == '=' || c == ',' || c == '\n') parts = 1;
      if (c == '[' || c == '{') ++nesting;
      if (c == ']' || c == '}') nesting = std::max(0, nesting - 1);
      if (parts > max_key_parts || nesting > max_nesting) {
        origin.at_line(1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')))
            .refuse(fmt::format("nested too deeply: a key has at most {} parts, and lists and tables at most "
                                "{} levels; shorten it",
                                max_key_parts, max_nesting));
      }
      ++at;
    }
  }
}

Value convert(const toml::node& node, const Origin& origin) {
  Value value;
  if (const auto* table = node.as_table()) {
    for (const auto& [name, item] : *table) value.as<Value::Map>().emplace(name.str(), convert(item, origin));
  } else if (const auto* array = node.as_array()) {
    value = Value::List{};
    for (const toml::node& item : *array) value.as<Value::List>().push_back(convert(item, origin));
  } else if (const auto* text = node.as_string()) {
    value = text->get();
  } else if (const auto* whole = node.as_integer()) {
    value = whole->get();
  } else if (const auto* number = node.as_floating_point()) {
    value = number->get();
  } else if (const auto* flag = node.as_boolean()) {
    value = flag->get();
  } else {  // No setting is a date or a time, but a name may look like one.
    std::ostringstream date;
    node.visit([&](const auto& item) { date << item; });
    value = date.str();
  }
  value.set_origin(origin.at_line(static_cast<int>(node.source().begin.line)));
  return value;
}

std::string_view way_out(std::string_view line) {
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (has("“") || has("”") || has("‘") || has("’")) return "use straight quotes (\"), not curly ones";
  if (has("\u00A0") || has("\u2007") || has("\u202F")) return "replace the no-break space with a plain one";
  if (has("%")) return "write a percentage in quotes, as in \"10%\", or as 0.1";
  if (has("\\")) return "write a path with / or in 'single quotes'";
  return "write key = value, with text in \"quotes\", decimals as 0.5 and each key once";
}

}  // namespace

Value parse_toml(std::string_view text, const Origin& origin) {
  check_depth(text, origin);
  try {
    return convert(toml::parse(text), origin);
  } catch (const toml::parse_error& error) {
    std::size_t number = 1;
    for (; number < error.source().begin.line && text.find('\n') != std::string_view::npos; ++number)
      text.remove_prefix(text.find('\n') + 1);
    const std::string_view line = trim(text.substr(0, text.find('\n')));
    origin.at_line(static_cast<int>(number))
        .refuse(fmt::format("can't read `{}` as TOML ({}); {}", excerpt(line), error.description(),
                            way_out(line)));
  }
}

Value read_toml(const std::string& path, std::string* remark, const InputFiles& files) {
  const Origin origin = Origin::file(path);
  std::string bytes = files.read(path, max_record_bytes);
  if (bytes.size() > max_experiment_bytes && !bytes.starts_with(record_heading)) {
    origin.refuse("the file is over the limit of 1 MB for an experiment; is it the right file?");
  }
  Value settings = parse_toml(decode_text(std::move(bytes), remark, path), origin);
  settings.set_origin(origin);
  return settings;
}

Value parse_value(std::string_view text, const Origin& origin) {
  text = trim(text);
  if (!is_utf8(text)) origin.refuse("the value is not UTF-8 text; retype it");
  if (text.empty()) origin.refuse("the value is missing; write one after the =");

  const bool must_be_toml = std::string_view("[{\"'").find(text.front()) != std::string_view::npos;
  // Other characters are no part of a number or a boolean, and # would start a comment.
  const bool may_be_toml =
      must_be_toml || text.find_first_not_of("0123456789+-._Eaefilnrstu") == std::string_view::npos;
  if (may_be_toml) {
    try {
      const Value line = parse_toml(fmt::format("value = {}", text), origin);
      if (line.as<Value::Map>().size() == 1) return *line.find("value");
    } catch (const InputError&) {
      if (must_be_toml) throw;
    }
  }
  return Value(std::string(text)).from(origin);
}

Key parse_key(std::string_view text, const Origin& origin) {
  if (!is_utf8(text)) origin.refuse("the key is not UTF-8 text; retype it");
  Key key = split_outside_quotes(text, '.');
  if (key.size() > max_key_parts)
    origin.refuse(fmt::format("a key has at most {} parts; shorten it", max_key_parts));
  for (std::string& part : key) {
    if (part.empty())
      origin.refuse(
          "a part of the key is missing; write it like rules.row_size, with quotes around a name that holds "
          "a dot");
    if (part.front() == '"' || part.front() == '\'') part = to_plain(parse_value(part, origin));
  }
  return key;
}

std::vector<std::string> split_outside_quotes(std::string_view text, char separator) {
  std::vector<std::string> parts;
  std::size_t start = 0;
  int nesting = 0;
  char previous = separator;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    // The apostrophe in O'Brien opens no string.
    const bool opens_string =
        c == '"' ||
        (c == '\'' && (nesting > 0 || previous == separator || previous == '.' || previous == '='));
    if (c == '[' || c == '{') ++nesting;
    if (c == ']' || c == '}') --nesting;
    if (c == separator && nesting <= 0) {
      parts.emplace_back(trim(text.substr(start, at - start)));
      start = at + 1;
    }
    if (c != ' ') previous = c;
    at = opens_string ? skip_string(text, at) : at + 1;
  }
  parts.emplace_back(trim(text.substr(start)));
  return parts;
}

}  // namespace popsim
