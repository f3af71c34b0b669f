#pragma once

// What a script's text shows, and running it doesn't.

#include <map>
#include <string>
#include <string_view>

namespace popsim::lua {

/// Each name that is declared local and is given a function, with the line of that function.
[[nodiscard]] std::map<std::string, int> local_functions(std::string_view source);

/// Throws InputError for a character outside ASCII in the code, such as the no-break spaces and curly quotes
/// that web pages and word processors put in. Lua would name only its first byte.
void refuse_foreign_characters(std::string_view source, const std::string& path);

}  // namespace popsim::lua
