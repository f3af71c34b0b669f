#include "sim/popcorn/movies.h"

namespace popsim::popcorn {

std::vector<Movie> make_movies(const Settings& settings) {
  std::vector<Movie> movies;
  const auto add_deck = [&](int cards, const auto& decade_of_movie) {
    for (int movie = 0; movie < 2 * cards; ++movie) {
      movies.push_back({
          .difficulty =
              settings.difficulty + settings.difficulty_sd * normal_quantile((movie + 0.5) / (2 * cards)),
          .genre = static_cast<Genre>(movie % settings.genres.size()),
          .decade = decade_of_movie(movie),
      });
    }
  };
  add_deck(settings.cards, [](int) { return Decade{2}; });
  add_deck(settings.bonus_cards_in_play(), [](int movie) { return decade_of(static_cast<Side>(movie % 2)); });
  return movies;
}

}  // namespace popsim::popcorn
