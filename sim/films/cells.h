#pragma once

// The cells of a film list, as people and sites write them.

#include <optional>
#include <string>
#include <string_view>

namespace popsim::films {

/// With each run of spaces and line breaks made one space, and none at the ends.
[[nodiscard]] std::string tidy(std::string_view cell);

/// In lower case, without spaces or punctuation.
[[nodiscard]] std::string letters_of(std::string_view text);

/// Whether a tidy cell is blank, or says that it has no value: N/A, \N, ? and the like.
[[nodiscard]] bool is_missing(std::string_view cell);

/// The year in a year or a date. Nothing if it has none of four digits.
[[nodiscard]] std::optional<int> year_in(std::string_view cell);

/// Makes "The Matrix" of MovieLens's "Matrix, The (1999)", and returns the year, if there was one.
std::optional<int> take_year_from(std::string& title);

/// The first of the genres in a cell, as a name fit for a setting: "Sci-Fi|Action" is "scifi".
[[nodiscard]] std::string first_genre_in(std::string_view cell);

/// What a number such as $1,234 or 2.5M is, under each convention. Its column decides which holds.
struct Amount {
  std::optional<double> with_decimal_point;
  std::optional<double> with_decimal_comma;
};
[[nodiscard]] Amount amount_in(std::string_view cell);

}  // namespace popsim::films
