#pragma once

#include <string>
#include <vector>

#include "sim/popcorn/settings.h"

namespace popsim::popcorn {

struct Movie {
  double difficulty = 0;
  std::vector<Genre> genres{};  ///< At least one, and each once.
  Decade decade{};
  std::string title{};  ///< Empty in the built-in decks.

  [[nodiscard]] bool is_of(Genre genre) const { return std::ranges::count(genres, genre) > 0; }
  [[nodiscard]] bool is_of(Decade other) const { return decade == other; }
  [[nodiscard]] std::vector<std::string> genre_names(const Settings& settings) const;
};

/// The movies in play: the main deck's, then the bonus deck's. Movies 2k and 2k + 1 share card k.
[[nodiscard]] std::vector<Movie> make_movies(const Settings& settings);

/// Reads the film list, if any, and names the genres and the decades.
void read_films(Settings& settings, SettingsReader& experiment);

/// Refuses decks that are larger than the film list can fill.
void check_films(const Settings& settings, const SettingsReader& experiment);

/// Warns of each affinity for a genre or a decade that no movie in play has.
void warn_of_idle_affinities(const Settings& settings, SettingsReader& experiment);

}  // namespace popsim::popcorn
