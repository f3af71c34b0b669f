#include "sim/popcorn/movies.h"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <utility>

#include "sim/base/files.h"
#include "sim/base/shared_tables.h"
#include "sim/base/words.h"
#include "sim/chance/chance.h"
#include "sim/films/list.h"

namespace popsim::popcorn {

/// What a film list has for making decks. All the variants that name the list share one.
struct Shelf {
  std::shared_ptr<const films::List> list;
  std::vector<std::string> genres;  ///< The built-in ones keep their places, and the list's follow.
  std::vector<std::string> decades;
  ArrayBy<Side, int, 2> retro_films{};
  int modern_films = 0;

  /// The '80s and '90s join the main deck only if it needs them and no bonus deck is in play.
  [[nodiscard]] bool main_deck_takes_retro_films(const Settings& settings) const {
    return modern_films / 2 < settings.cards && settings.bonus_deck == BonusDeck::off;
  }
};

namespace {

/// Each genre is a setting of each player, so a column of free text must not make thousands.
constexpr std::size_t max_genres = 50;
constexpr const char* no_genre = "other";

std::string decade_name(int year) { return year == 0 ? "undated" : fmt::format("{}s", year / 10 * 10); }

/// The side of a bonus card that a film could be on.
std::optional<Side> retro_side(const films::Film& film) {
  if (film.year < 1980 || film.year >= 2000) return std::nullopt;
  return film.year < 1990 ? Side::eighties : Side::nineties;
}

Shelf shelve(const std::shared_ptr<const films::List>& list, const Settings& usual) {
  Shelf shelf{list, usual.genres, usual.decades};
  std::map<int, int> by_decade;
  std::map<std::string, int> by_genre;
  for (const films::Film& film : list->films) {
    const std::optional<Side> side = retro_side(film);
    ++(side ? shelf.retro_films[*side] : shelf.modern_films);
    ++by_decade[film.year / 10 * 10];
    for (const std::string& genre : split(film.genres, ' ')) ++by_genre[genre];
  }
  for (const auto& [year, count] : by_decade) add_once(shelf.decades, decade_name(year));

  std::vector<std::pair<std::string_view, int>> commonest(by_genre.begin(), by_genre.end());
  std::ranges::stable_sort(commonest, std::greater(), [](const auto& entry) { return entry.second; });
  for (const auto& [genre, count] : commonest) {
    // Genres and decades share the table `affinity`.
    const bool has_own_name =
        !genre.empty() && std::ranges::find(shelf.decades, genre) == shelf.decades.end();
    add_once(shelf.genres, has_own_name && shelf.genres.size() < max_genres ? std::string(genre) : no_genre);
  }
  return shelf;
}

/// A film's place in the draw depends only on the film and the seed, so adding one to the list moves no
/// other.
std::vector<const films::Film*> best_known_first(const films::List& list, int seed) {
  struct Entry {
    double obscurity;
    std::uint64_t lot;
    const films::Film* film;
  };
  std::vector<Entry> entries;
  entries.reserve(list.films.size());
  for (const films::Film& film : list.films) {
    const std::uint64_t name = Digest().add(film.folded).value();
    entries.push_back(
        {-film.fame, Chance(name, seed).random(Stream::decisions, film.year).long_word(), &film});
  }
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::tuple(entry.obscurity, entry.lot, entry.film); });
  std::vector<const films::Film*> films(entries.size());
  std::ranges::transform(entries, films.begin(), &Entry::film);
  return films;
}

Movie movie_of(const films::Film& film, const Shelf& shelf) {
  std::vector<Genre> genres;
  for (const std::string& name : split(film.genres, ' ')) {
    auto genre = std::ranges::find(shelf.genres, name);
    if (genre == shelf.genres.end()) genre = std::ranges::find(shelf.genres, no_genre);
    const auto position = static_cast<Genre>(genre - shelf.genres.begin());
    if (std::ranges::count(genres, position) == 0) genres.push_back(position);
  }
  const auto decade = std::ranges::find(shelf.decades, decade_name(film.year));
  return {.genres = std::move(genres),
          .decade = static_cast<Decade>(decade - shelf.decades.begin()),
          .title = film.year == 0 ? fmt::format("\"{}\"", film.title)
                                  : fmt::format("\"{}\", of {}", film.title, film.year)};
}

/// Fills each deck, and each side of the bonus deck, from its best-known film on.
void pick_films(const Settings& settings, std::vector<Movie>& movies) {
  const Shelf& shelf = *settings.shelf;
  static SharedTables<std::pair<std::shared_ptr<const films::List>, int>, std::vector<const films::Film*>>
      rankings;
  const auto ranking = rankings.get({shelf.list, settings.film_seed},
                                    [&] { return best_known_first(*shelf.list, settings.film_seed); });
  const int all = static_cast<int>(movies.size());
  int next_main = 0;
  ArrayBy<Side, int, 2> next_retro = {{2 * settings.cards, 2 * settings.cards + 1}};
  for (int picked = 0; const films::Film* film : *ranking) {
    const auto side = shelf.main_deck_takes_retro_films(settings) ? std::nullopt : retro_side(*film);
    int& next = side ? next_retro[*side] : next_main;
    if (next >= (side ? all : 2 * settings.cards)) continue;
    movies[next] = movie_of(*film, shelf);
    next += side ? 2 : 1;
    if (++picked == all) return;
  }
}

}  // namespace

double Expertise::edge_over(const Movie& movie) const {
  double edge = skill;
  for (const Genre genre : movie.genres) edge += affinity(genre);
  return edge + affinity(movie.decade) - movie.difficulty;
}

std::vector<std::string> Movie::genre_names(const Settings& settings) const {
  std::vector<std::string> names;
  names.reserve(genres.size());
  for (const Genre genre : genres) names.push_back(settings.genres[index(genre)]);
  return names;
}

std::vector<Movie> make_movies(const Settings& settings) {
  const int main = 2 * settings.cards;
  const int bonus = 2 * settings.bonus_cards_in_play();
  std::vector<Movie> movies(main + bonus);
  if (settings.shelf != nullptr) pick_films(settings, movies);
  for (int at = 0; Movie& movie : movies) {
    const bool is_bonus = at >= main;
    const int rank = is_bonus ? at - main : at;
    movie.difficulty = settings.difficulty +
                       settings.difficulty_sd * normal_quantile((rank + 0.5) / (is_bonus ? bonus : main));
    if (settings.shelf == nullptr) {
      movie.genres = {static_cast<Genre>(rank % settings.genres.size())};
      movie.decade = is_bonus ? decade_of(static_cast<Side>(rank % 2)) : Decade{2};
    }
    ++at;
  }
  return movies;
}

void read_films(Settings& settings, SettingsReader& experiment) {
  settings.genres = {"action", "comedy", "drama", "family", "horror", "romance", "scifi"};
  settings.decades = {"1980s", "1990s", "2000s"};
  const auto list = films::read_list(experiment);
  settings.film_seed = experiment.integer(
      "film_seed", 1, {0, 1e9}, {Source::user, "picks the decks' films from a list that has no fame"});
  if (list == nullptr) return;

  static SharedTables<std::shared_ptr<const films::List>, Shelf> shelves;
  settings.shelf = shelves.get(list, [&] { return shelve(list, settings); });
  settings.genres = settings.shelf->genres;
  settings.decades = settings.shelf->decades;
  experiment.note(
      fmt::format("The main deck is {} films {}.",
                  list->has_fame ? "the list's best-known" : "a sample, by film_seed, of the list's",
                  settings.shelf->main_deck_takes_retro_films(settings)
                      ? "of any decade, since too few are from outside the '80s and '90s"
                      : "from outside the '80s and '90s"));
}

void check_films(const Settings& settings, const SettingsReader& experiment) {
  if (settings.shelf == nullptr) return;
  const auto [eighties, nineties] = settings.shelf->retro_films.items;
  const int films = settings.shelf->modern_films +
                    (settings.shelf->main_deck_takes_retro_films(settings) ? eighties + nineties : 0);
  if (films / 2 < settings.cards) {
    const bool has_bonus_deck = settings.bonus_deck != BonusDeck::off;
    experiment.refuse(
        {"rules.cards", "films"},
        fmt::format("a deck of {} needs {} films, but the list has {}{}; {}{}",
                    counted(settings.cards, "card"), 2 * settings.cards, films,
                    has_bonus_deck ? " outside the '80s and '90s" : "",
                    films < 2 ? "list more films" : fmt::format("set rules.cards to {} or less", films / 2),
                    has_bonus_deck ? ", or set rules.bonus_deck to off" : ""));
  }
  const int cards = std::min(eighties, nineties);
  if (cards < settings.bonus_cards_in_play()) {
    experiment.refuse(
        {"rules.bonus_cards", "rules.bonus_deck"},
        fmt::format("a bonus deck of {} needs as many films of the '80s and of the '90s, but the list has {} "
                    "and {}; set {}rules.bonus_deck to off",
                    counted(settings.bonus_cards, "card"), eighties, nineties,
                    cards > 0 ? fmt::format("rules.bonus_cards to {} or less, or ", cards) : ""));
  }
}

void warn_of_idle_affinities(const Settings& settings, SettingsReader& experiment) {
  const std::vector<Movie> movies = make_movies(settings);
  const auto warn_of = [&]<class Kind>(Kind, const std::vector<std::string>& names) {
    std::vector<std::string> in_play;
    std::vector<std::string> idle;
    for (const Kind kind : First<Kind>(static_cast<int>(names.size()))) {
      const auto has_affinity = [&](const Traits& traits) { return traits.expertise.affinity(kind) != 0; };
      if (std::ranges::any_of(movies, [&](const Movie& movie) { return movie.is_of(kind); })) {
        in_play.push_back(names[index(kind)]);
      } else if (std::ranges::any_of(settings.players, has_affinity)) {
        idle.push_back(names[index(kind)]);
      }
    }
    for (const std::string& name : idle) {
      experiment.warn(
          fmt::format("affinity.{0} has no effect, since no movie in play counts as {0}; they count as {1}",
                      name, listed(in_play, "or")));
    }
  };
  warn_of(Genre{}, settings.genres);
  warn_of(Decade{}, settings.decades);
}

}  // namespace popsim::popcorn
