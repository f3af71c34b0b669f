#pragma once

#include "analysis/answer/answer.h"

namespace popsim {

enum class Markup : std::uint8_t { none, markdown };

/// An answer for people to read, without its warnings. Users' text stays text in a terminal and in Markdown.
[[nodiscard]] std::string prose_of(const Answer& answer, Markup markup, const FrontEnd& front_end);

}  // namespace popsim
