#include "sim/films/list.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/base/words.h"

namespace popsim::films {
namespace {

void add_genres(Film& film, const std::string& more) {
  std::vector<std::string> genres = split(film.genres, ' ');
  for (std::string& genre : split(more, ' ')) add_once(genres, std::move(genre));
  std::erase(genres, "");
  genres.resize(std::min(genres.size(), max_genres_of_a_film));
  film.genres = join(genres, " ");
}

void sort_films(std::vector<Film>& films) {
  // Most comparisons are settled by the first bytes, without a look at the film.
  std::vector<std::pair<std::uint64_t, int>> order;
  order.reserve(films.size());
  for (const Film& film : films) {
    std::uint64_t start = 0;
    for (std::size_t at = 0; at < sizeof start; ++at)
      start = start << 8U | (at < film.folded.size() ? static_cast<unsigned char>(film.folded[at]) : 0U);
    order.emplace_back(start, order.size());
  }
  std::ranges::sort(order, [&](const auto& first, const auto& second) {
    if (first.first != second.first) return first.first < second.first;
    const Film& a = films[first.second];
    const Film& b = films[second.second];
    return std::tie(a.folded, b.year, a.title, a.genres) < std::tie(b.folded, a.year, b.title, b.genres);
  });
  // In place, cycle by cycle, since a second copy of a long list is hundreds of megabytes.
  for (int first = 0; first < std::ssize(films); ++first) {
    int at = first;
    for (; order[at].second != first; at = std::exchange(order[at].second, at))
      std::swap(films[at], films[order[at].second]);
    order[at].second = at;
  }
}

/// A film with no year is taken for one of the same title that has one. Returns how many were dropped.
std::int64_t merge_repeats(std::vector<Film>& films) {
  auto kept = films.begin();
  for (auto film = std::next(kept); film != films.end(); ++film) {
    if (kept->folded != film->folded || (film->year != kept->year && film->year != 0)) {
      std::iter_swap(++kept, film);
      continue;
    }
    kept->fame = std::max(kept->fame, film->fame);
    if (kept->genres != film->genres) add_genres(*kept, film->genres);
  }
  const std::int64_t dropped = films.end() - ++kept;
  films.erase(kept, films.end());
  return dropped;
}

void gather_titles(List& list) {
  const std::vector<Film>& films = list.films;
  std::size_t bytes = 0;
  for (const Film& film : films) bytes += film.folded.size() + 1;
  list.folded_titles.reserve(bytes);
  list.titles.reserve(films.size());
  for (int at = 0; at < std::ssize(films); ++at) {
    if (at == 0 || films[at].folded != films[at - 1].folded) {
      list.titles.push_back({.film = at, .start = list.folded_titles.size()});
      list.folded_titles.append(films[at].folded) += '\n';
    }
    if (films[at].fame > list.film(list.titles.back()).fame) list.titles.back().film = at;
  }
}

/// Titles of equal fame share the middle of their ranks. Returns whether any two differ.
bool rank_by_fame(List& list) {
  std::vector<double> fames;
  fames.reserve(list.titles.size());
  for (const List::Title& title : list.titles) fames.push_back(list.film(title).fame);
  std::ranges::sort(fames, std::greater());
  for (List::Title& title : list.titles) {
    const auto equals = std::ranges::equal_range(fames, list.film(title).fame, std::greater());
    title.band = band_of(static_cast<int>(equals.begin() - fames.begin() + (std::ssize(equals) + 1) / 2));
  }
  return fames.front() != fames.back();
}

/// Each band's first rank. Some of the first bands are empty, since ranks are whole.
const auto& first_ranks() {
  static const auto ranks = [] {
    std::array<int, 4 * 30 + 1> firsts{};
    for (int band = 0; band < std::ssize(firsts); ++band)
      firsts[band] = static_cast<int>(std::ceil(std::ldexp(std::exp2(band % 4 / 4.0), band / 4)));
    return firsts;
  }();
  return ranks;
}

constexpr ByRole<const char*> contents = {
    {"titles", "years or dates", "genres", "votes or takings, the higher the better known",
     "difficulties, the higher the less known", "kinds of title, such as movie or TV series",
     "marks of titles for adults only"}};

}  // namespace

std::int64_t List::arrange() {
  sort_films(films);
  const std::int64_t repeats = merge_repeats(films);
  gather_titles(*this);
  has_fame = rank_by_fame(*this);
  return repeats;
}

int band_of(int rank) {
  return static_cast<int>(std::ranges::upper_bound(first_ranks(), rank) - first_ranks().begin()) - 1;
}

double typical_rank(int band) {
  return std::sqrt(static_cast<double>(first_ranks()[band]) * (first_ranks()[band + 1] - 1));
}

std::vector<int> titles_by_band(int titles) {
  std::vector<int> counts;
  for (int band = 0; first_ranks()[band] <= titles; ++band)
    counts.push_back(std::min(first_ranks()[band + 1], titles + 1) - first_ranks()[band]);
  return counts;
}

std::shared_ptr<const List> read_list(SettingsReader& experiment) {
  const std::string path =
      experiment.file("films", {Source::user, "a CSV list of real films, in place of the built-in ones"});
  ColumnNames names{};
  std::string key = "films " + path;
  for (const Role role : all_roles) {
    names[role] = experiment.text(
        std::string("film_columns.") + role_names[role], "",
        {Source::user, std::string("the header of the list's ") + contents[role] + "; empty finds it" +
                           (role == Role::title ? "" : ", and none leaves it out")});
    key += '\0' + names[role];
  }
  if (path.empty()) return nullptr;

  std::shared_ptr<const List> list =
      experiment.cache().get<List>(key, [&] { return List::load(path, names, experiment.cache().files); });
  experiment.note(list->report);
  for (const std::string& warning : list->warnings) experiment.warn(warning);
  experiment.note_input(path, list->digest);
  return list;
}

}  // namespace popsim::films
