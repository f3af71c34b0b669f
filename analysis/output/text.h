#pragma once

#include <string>
#include <string_view>

#include "analysis/answer/table.h"

namespace popsim {

/// A number as the files have it: to eight decimals, or more if it is tiny, whatever the locale.
[[nodiscard]] std::string number_text(double number);
[[nodiscard]] std::string cell_text(const Cell& cell);

/// "3.2 s", "4 min 10 s", "2 h 5 min".
[[nodiscard]] std::string duration_text(double seconds);

/// "950", "12.3 thousand", "2.41 million".
[[nodiscard]] std::string rough_count(double count);

}  // namespace popsim
