#pragma once

// The cells of a film list or a score sheet, as people and sites write them.

#include <optional>
#include <string>
#include <string_view>

namespace popsim::csv {

/// With each run of spaces and line breaks made one space, and none at the ends.
[[nodiscard]] std::string tidy(std::string_view cell);

/// In lower case, without spaces or punctuation.
[[nodiscard]] std::string letters_of(std::string_view text);

[[nodiscard]] inline bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

/// Whether a word is one of these, which stand between single spaces.
[[nodiscard]] bool is_among(std::string_view word, std::string_view words);

/// Whether a tidy cell is blank, or says that it has no value: N/A, \N, ? and the like.
[[nodiscard]] bool is_missing(std::string_view cell);

/// The year in a year or a date. Nothing if it has none of four digits.
[[nodiscard]] std::optional<int> year_in(std::string_view cell);

/// Whether a tidy cell says yes (1, TRUE, y, x) or no (0, FALSE, n). Nothing if it says neither.
[[nodiscard]] std::optional<bool> yes_or_no_in(std::string_view cell);

/// Without the footnote marks that end it on a web page: [12], [a], [nb 3], † or ‡.
[[nodiscard]] std::string_view without_footnotes(std::string_view cell);

/// What a number such as $1,234 or 2.5M is, under each convention. Its column decides which holds.
struct Amount {
  std::optional<double> with_decimal_point;
  std::optional<double> with_decimal_comma;
};
[[nodiscard]] Amount amount_in(std::string_view cell);

}  // namespace popsim::csv
