#pragma once

// Genres, and kinds of title, as lists write them.

#include <string>
#include <string_view>
#include <vector>

namespace popsim::films {

inline constexpr std::size_t max_genres_of_a_film = 20;

/// The genres in a cell, each once, as names fit for a setting: "Sci-Fi|Action" has "scifi" and "action".
[[nodiscard]] std::vector<std::string> genres_in(std::string_view cell);

/// Whether a genre's name marks a title for adults only.
[[nodiscard]] bool is_adult_genre(std::string_view genre);

/// Whether a kind of title is known not to be a film, in one of the languages of IMDb's exports.
[[nodiscard]] bool is_other_than_film(std::string_view kind);

}  // namespace popsim::films
