#pragma once

#include <string>

#include "analysis/answer/answer.h"

namespace popsim {

/// A number is as the files have it: to eight decimals, or more if it is tiny, whatever the locale.
[[nodiscard]] std::string cell_text(const Cell& cell);

/// "3.2 s", "4 min 10 s", "2 h 5 min".
[[nodiscard]] std::string duration_text(double seconds);

/// "950", "12.3 thousand", "2.41 million".
[[nodiscard]] std::string rough_count(double count);

enum class Markup : std::uint8_t { none, markdown };

/// An answer for people to read, without its warnings. Users' text stays text in a terminal and in Markdown.
[[nodiscard]] std::string prose_of(const Answer& answer, Markup markup, const FrontEnd& front_end);

}  // namespace popsim
