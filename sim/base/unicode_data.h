// What takes Unicode's tables. icu.cpp has them from ICU, and the web page has them from the browser.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace popsim::unicode_data {

/// The encoding of bytes that are not plainly UTF-8. Empty if there is no detector.
[[nodiscard]] std::string detect_encoding(std::string_view bytes);
/// From an encoding that was detected.
[[nodiscard]] std::string to_utf8(std::string_view bytes, const char* encoding);

/// NFKC_Casefold.
[[nodiscard]] std::string fold_case(std::string_view text);

/// Of a text that is not empty. This one needs no table, and is in unicode.cpp.
[[nodiscard]] std::int32_t first_character(std::string_view text);

/// In columns of a terminal.
[[nodiscard]] int width_of(std::int32_t character);
[[nodiscard]] bool is_space(std::int32_t character);
[[nodiscard]] std::string name_of(std::int32_t character);

}  // namespace popsim::unicode_data
