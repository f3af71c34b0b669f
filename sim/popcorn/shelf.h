#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/films/list.h"
#include "sim/popcorn/movies.h"

namespace popsim::popcorn {

/// A film list, sorted for making decks. Each row begins with the best known, and is as long as the
/// largest deck needs. Films of equal or unknown fame are in an order that the seed decides.
struct Shelf {
  std::vector<std::string> genres;
  std::vector<std::string> decades;
  std::vector<Movie> main;
  ArrayBy<Side, std::vector<Movie>, 2> retro;  ///< The '80s and the '90s.
  std::vector<Movie> all;

  /// The genres and decades that `usual` names keep their places, and those of the list follow.
  static std::shared_ptr<const Shelf> of(const std::shared_ptr<const films::List>& list, int seed,
                                         const Settings& usual);

  /// The films for a main deck. The '80s and '90s join it only if it needs them and no bonus deck is in play.
  [[nodiscard]] const std::vector<Movie>& for_main_deck(const Settings& settings) const;

  /// Refuses decks that are larger than the list can fill.
  void check(const Settings& settings, const SettingsReader& experiment) const;
};

}  // namespace popsim::popcorn
