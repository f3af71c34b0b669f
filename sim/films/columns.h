#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/base/csv/rows.h"
#include "sim/base/indexed.h"

namespace popsim::films {

/// What a column tells of a film. `format` is for leaving out series and games, which IMDb lists too.
enum class Role : std::uint8_t { title, year, genre, fame, difficulty, format, adult };
inline constexpr First<Role> all_roles(7);
template <class T>
using ByRole = ArrayBy<Role, T, 7>;
inline constexpr ByRole<const char*> role_names = {
    {"title", "year", "genre", "fame", "difficulty", "format", "adult"}};

/// The headers that the user has named. An empty one is to be recognized, and "none" is not to be used.
using ColumnNames = ByRole<std::string>;

/// How a list is laid out.
struct Columns {
  csv::Dialect dialect;
  csv::Row header;
  ByRole<std::optional<std::size_t>> at{};

  /// Finds the delimiter and the header, which may have a few lines above it. Throws InputError.
  static Columns find(std::string_view text, const ColumnNames& names, const std::string& file);

  [[nodiscard]] bool has(Role role) const { return at[role].has_value(); }

  /// Empty if there is no such column, or the row stops short of it.
  [[nodiscard]] std::string_view cell(const csv::Row& row, Role role) const {
    return row.cell(at[role].value_or(row.cells.size()));
  }

  /// A column's header in lower case, without its spaces or units.
  [[nodiscard]] std::string spelling(std::size_t column) const;
};

inline constexpr std::size_t max_genres_of_a_film = 20;

/// The genres in a cell, each once, as names fit for a setting: "Sci-Fi|Action" has "scifi" and "action".
[[nodiscard]] std::vector<std::string> genres_in(std::string_view cell);

}  // namespace popsim::films
