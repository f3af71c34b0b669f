#include "sim/base/csv/cells.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/base/numbers.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim::csv {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr auto npos = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// The bytes of the blank at the start of a text, or 0. Spreadsheets add no-break and zero-width ones.
std::size_t blank_size(std::string_view text) {
  if (is_ascii(text.front())) return text.front() <= ' ' ? 1 : 0;
  for (const std::string_view blank : {"\u00A0", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text = trim(text.substr(0, text.size() - suffix.size()));
  return true;
}

/// Whether what stands before a dollar sign is its country or a footnote's mark, such as us, f8 or 4ts3.
bool is_mark(std::string_view text) {
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  return std::ranges::any_of(text, is_letter) && (is_letter(text.front()) || letters_of(text) == text);
}

/// Nothing unless the digits before the decimal mark are in one piece or in proper groups.
std::optional<double> read_number(std::string_view text, char decimal_mark) {
  const std::string_view whole = text.substr(0, text.find_first_of(std::string{decimal_mark, 'e'}));
  const std::string group_marks = {decimal_mark == '.' ? ',' : '.', ' ', '\'', '_'};
  if (const std::size_t first = whole.find_first_of(group_marks); first != npos) {
    const bool ends_in_three = whole.find_last_of(group_marks) + 4 == whole.size();
    const bool has_exponent = text.find('e') != npos;
    if (has_exponent || !ends_in_three || first == 0 || first > 3 || whole.front() == '0')
      return std::nullopt;
  }
  std::string plain;
  std::ranges::copy_if(whole, std::back_inserter(plain), [&](char c) { return group_marks.find(c) == npos; });
  const std::size_t rest = plain.size();
  plain += text.substr(whole.size());
  if (rest < plain.size() && plain[rest] == decimal_mark) plain[rest] = '.';
  return parse_number(plain);
}

}  // namespace

std::string tidy(std::string_view cell) {
  // How a spreadsheet is told to keep 1917 as text.
  if (cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"'))
    cell = cell.substr(2, cell.size() - 3);
  std::string text;
  text.reserve(cell.size());
  while (!cell.empty()) {
    const std::size_t blank = blank_size(cell);
    if (blank == 0) text += cell.front();
    if (blank > 0 && !text.empty() && text.back() != ' ') text += ' ';
    cell.remove_prefix(std::max<std::size_t>(blank, 1));
  }
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

std::string letters_of(std::string_view text) {
  std::string letters = fold_case(text);
  std::erase_if(letters, [](char c) { return is_ascii(c) && !is_digit(c) && (c < 'a' || c > 'z'); });
  return letters;
}

bool is_among(std::string_view word, std::string_view words) {
  for (std::size_t start = 0; start < words.size();) {
    const std::size_t end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

bool is_missing(std::string_view cell) {
  static constexpr auto marks = std::to_array<std::string_view>(
      {"", "n", "na", "nan", "nil", "null", "none", "unknown", "tba", "tbd", "nogenreslisted", "–", "—"});
  return cell.empty() ||
         (!is_digit(cell.front()) && std::ranges::find(marks, letters_of(cell)) != marks.end());
}

std::optional<int> year_in(std::string_view cell) {
  // A spreadsheet may group a year's digits like any number's.
  if (cell.size() == 5 && !is_digit(cell[1])) return year_in(std::string(1, cell[0]).append(cell.substr(2)));
  for (std::size_t at = cell.find_first_of(digits); at != npos; at = cell.find_first_of(digits, at)) {
    const std::size_t size = std::min(cell.find_first_not_of(digits, at), cell.size()) - at;
    const int year = size == 4 || size == 8 ? std::stoi(std::string(cell.substr(at, 4))) : 0;
    if (year >= 1870 && year < 2200) return year;
    at += size;
  }
  return std::nullopt;
}

std::optional<bool> yes_or_no_in(std::string_view cell) {
  const std::string word = fold_case(cell);
  if (is_among(word, "1 1.0 true t yes y x wahr vrai verdadero")) return true;
  if (is_among(word, "0 0.0 false f no n falsch faux falso")) return false;
  return std::nullopt;
}

std::string_view without_footnotes(std::string_view cell) {
  while (true) {
    if (take_suffix(cell, "†") || take_suffix(cell, "‡")) continue;
    const std::size_t open = cell.ends_with(']') ? cell.rfind('[') : npos;
    if (open == npos || open == 0) return cell;
    const std::string_view mark = cell.substr(open + 1, cell.size() - open - 2);
    // "Heat [1995]" has none.
    if (mark.size() != 1 && (!has_digit(mark) || year_in(mark))) return cell;
    cell = trim(cell.substr(0, open));
  }
}

Amount amount_in(std::string_view cell) {
  const std::string folded = fold_case(without_footnotes(cell));
  std::string_view text = folded;
  take_prefix(text, "'");
  double scale = take_prefix(text, "-") || take_prefix(text, "−") ? -1 : 1;
  if (const std::size_t sign = text.find('$');
      sign <= 4 && has_digit(text.substr(sign)) && is_mark(text.substr(0, sign)))
    text.remove_prefix(sign);
  for (const std::string_view unit : {"usd", "eur", "gbp", "$", "€", "£", "¥", "%", "votes"}) {
    if (take_prefix(text, unit) || take_suffix(text, unit)) break;
  }
  for (const auto& [name, size] : {std::pair{"thousand", 1e3},
                                   {"million", 1e6},
                                   {"billion", 1e9},
                                   {"k", 1e3},
                                   {"m", 1e6},
                                   {"bn", 1e9},
                                   {"b", 1e9}}) {
    if (!take_suffix(text, name)) continue;
    scale *= size;
    break;
  }
  const auto read = [&](char decimal_mark) -> std::optional<double> {
    const std::optional<double> number = read_number(text, decimal_mark);
    return number ? std::optional(*number * scale) : std::nullopt;
  };
  Amount amount = {read('.'), read(',')};
  // No one groups the digits of 1.234M.
  if (std::abs(scale) > 1 && amount.with_decimal_point && amount.with_decimal_comma) {
    const bool is_point = std::abs(*amount.with_decimal_point) < std::abs(*amount.with_decimal_comma);
    amount.with_decimal_point = amount.with_decimal_comma =
        is_point ? amount.with_decimal_point : amount.with_decimal_comma;
  }
  return amount;
}

}  // namespace popsim::csv
