#pragma once

// Small helpers for names and messages.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace popsim {

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);
[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// With every `part` replaced.
[[nodiscard]] std::string replaced(std::string_view text, std::string_view part, std::string_view by);

/// With a capital, if it starts with a small letter of ASCII.
[[nodiscard]] std::string capitalized(std::string text);

/// "Mia's", "Kids'".
[[nodiscard]] std::string possessive(const std::string& name);

/// Appends a text, unless the list has it already.
void add_once(std::vector<std::string>& texts, std::string text);

/// "a, b or c", with "or" as the conjunction.
[[nodiscard]] std::string listed(const std::vector<std::string>& parts, std::string_view conjunction);

/// "a, b, c and 4 more", if there are at least two more than `most`.
[[nodiscard]] std::string some_of(std::vector<std::string> parts, std::size_t most);

/// 1234567 as "1,234,567", in every locale.
[[nodiscard]] std::string with_commas(std::uint64_t count);

/// "1 card", "2,000 cards".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// Cuts a long input short, so that a message which quotes it stays readable.
[[nodiscard]] std::string excerpt(std::string_view text);

/// The known name that is fewest typing slips away.
[[nodiscard]] std::string nearest(std::string_view name, const std::vector<std::string>& known);

/// The way out of an unknown name: "did you mean x?" if one is close, else the choices.
[[nodiscard]] std::string suggestion(std::string_view name, const std::vector<std::string>& known);

/// Whether a name is so few typing slips from a known one that it was likely meant for it.
[[nodiscard]] bool is_near_miss(std::string_view name, std::string_view known);

}  // namespace popsim
