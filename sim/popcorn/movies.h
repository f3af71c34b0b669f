#pragma once

#include <string>
#include <vector>

#include "sim/popcorn/settings.h"

namespace popsim::popcorn {

struct Movie {
  double difficulty = 0;
  Genre genre{};
  Decade decade{};
  std::string title{};  ///< Empty in the built-in decks.
};

/// The movies in play: the main deck's, then the bonus deck's. Movies 2k and 2k + 1 share card k.
[[nodiscard]] std::vector<Movie> make_movies(const Settings& settings);

}  // namespace popsim::popcorn
