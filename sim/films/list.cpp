#include "sim/films/list.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/base/errors.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/films/fame.h"
#include "sim/films/film_reader.h"
#include "sim/films/kinds.h"

namespace popsim::films {
namespace {

constexpr std::uint64_t max_file_bytes = std::uint64_t{4} << 30U;
constexpr std::int64_t max_lines = 20'000'000;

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

std::string report_on(const List& list, const Columns& columns, const FilmReader& reader) {
  std::vector<std::string> used;
  for (const Role role : all_roles) {
    if (columns.has(role))
      used.push_back(
          fmt::format("{} from \"{}\"", role_names[role], excerpt(columns.cell(columns.header, role))));
  }
  const auto of_unknown_fame = std::ranges::count(list.films, Film::unknown_fame, &Film::fame);
  std::string fame = list.has_fame ? "" : " It has no measure of fame.";
  if (list.has_fame && of_unknown_fame > 0)
    fame = fmt::format(" {} with no fame given count as the least known.", counted(of_unknown_fame, "film"));
  return fmt::format("{} with {}. Columns: {}.{} {}{}", counted(list.films.size(), "film"),
                     counted(list.titles.size(), "distinct title"), join(used, ", "), fame,
                     reader.skipped.describe("row"), reader.describe_kinds());
}

}  // namespace

List List::load(const std::string& path, const ColumnNames& names, const InputFiles& files) {
  csv::TextFile file(path, max_file_bytes, files);
  if (trim(file.ahead()).empty())
    throw InputError(path + ": the file is empty; it needs a header, and a title on each line");
  const Columns columns = Columns::find(file.ahead(), names, path);
  FilmReader reader(columns, path, !same_name(names[Role::adult], "none"));
  csv::RowReader rows(file, columns.dialect);
  while (const csv::Row* row = rows.next()) {
    if (row->line > max_lines)
      throw InputError(fmt::format("{}: the list is over the limit of {} lines; keep the best known", path,
                                   with_commas(max_lines)));
    if (row->line < columns.header.line) reader.skipped.add("above the header");
    if (row->line > columns.header.line) reader.read(*row);
  }
  List list;
  list.films = reader.finish(list.warnings);
  list.digest = file.digest();
  if (list.films.empty()) {
    throw InputError(
        fmt::format("{}: no film is listed below the header on line {}; add some, or set film_columns.title "
                    "to another column. {}",
                    path, columns.header.line, reader.skipped.describe("row")));
  }
  sort_films(list.films);
  reader.skipped.add("repeating a film", merge_repeats(list.films));
  gather_titles(list);
  list.has_fame = rank_by_fame(list);
  list.report = path + ": " + report_on(list, columns, reader);
  if (const std::string remark = file.decoder().remark(); !remark.empty()) list.report += " " + remark;
  return list;
}

}  // namespace popsim::films
