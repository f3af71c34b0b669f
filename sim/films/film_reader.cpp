#include "sim/films/film_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/errors.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/films/kinds.h"
#include "sim/films/titles.h"

namespace popsim::films {
namespace {

constexpr std::size_t max_films = 3'000'000;
constexpr std::size_t max_title_bytes = 1000;
constexpr std::size_t max_list_bytes = 500U << 20U;
/// With its places in the tables that sort and rank the films.
constexpr std::size_t film_bytes = sizeof(Film) + 24;
constexpr std::size_t most_kinds_shown = 40;

/// A short text lies inside its string.
std::size_t heap_bytes(const std::string& text) { return text.capacity() < 16 ? 0 : text.capacity() + 24; }

}  // namespace

void FilmReader::Cells::add(const csv::Row& row, const std::string& cell) {
  if (count++ > 0) return;
  line = row.line;
  first = cell;
}

FilmReader::FilmReader(const Columns& columns, const std::string& path, bool skips_adult_titles)
    : columns_(columns),
      path_(path),
      skips_adult_titles_(skips_adult_titles),
      is_from_movielens_(columns.is_from_movielens()),
      fame_role_(columns.has(Role::difficulty) ? Role::difficulty : Role::fame),
      counts_votes_(columns.counts_votes()) {}

void FilmReader::read(const csv::Row& row) {
  if (row.fault != csv::Row::Fault::none)
    throw InputError(fmt::format("{}:{}: {}", path_, row.line, row.complaint()));
  Film film{.title = csv::tidy(csv::without_footnotes(columns_.cell(row, Role::title))), .folded = {}};
  if (const char* reason = reason_to_skip(row, film.title)) return skipped.add(reason);
  if (const auto fault = row.overflow(columns_.header))
    throw InputError(fmt::format("{}:{}: {}", path_, row.line, *fault));
  const std::vector<std::string> genres = genres_in(csv::tidy(columns_.cell(row, Role::genre)));
  if (is_adult(row, genres)) return skipped.add("for adults only");
  if (film.title.size() > max_title_bytes) {
    throw InputError(fmt::format("{}:{}: the title is over the limit of {} bytes; shorten it", path_,
                                 row.line, with_commas(max_title_bytes)));
  }
  const std::optional<int> year_in_title = take_year_from(film.title);
  is_from_movielens_ = is_from_movielens_ || (year_in_title && is_in_movielens_style(film.title));
  film.year = year_of(row).value_or(year_in_title.value_or(0));
  film.genres = join(genres, " ");
  count_memory(film_bytes + heap_bytes(film.title) + heap_bytes(film.genres));
  // Doubling would hold a long list twice, and room that is never touched costs nothing.
  if (films_.size() == 1U << 18U) films_.reserve(max_films + 1);
  films_.push_back(std::move(film));
  if (columns_.has(fame_role_)) fames_.push_back(fame_of(row));
}

std::vector<Film> FilmReader::finish(std::vector<std::string>& warnings) {
  warn_or_refuse(unreadable_[Role::year], Role::year, "has no year of four digits", warnings);
  warn_or_refuse(unreadable_[fame_role_], fame_role_, "is not a number", warnings);
  const bool has_decimal_point = uses_decimal_point(warnings);
  for (std::size_t at = 0; at < fames_.size(); ++at) {
    const csv::Amount& amount = fames_[at];
    const std::optional<double> fame =
        has_decimal_point ? amount.with_decimal_point : amount.with_decimal_comma;
    if (fame) films_[at].fame = fame_role_ == Role::fame ? *fame : -*fame;
  }
  fames_.clear();
  for (Film& film : films_) {
    restore_title(film.title, is_from_movielens_);
    film.folded = fold_case(film.title);
    count_memory(heap_bytes(film.folded) + film.folded.size());  // List::folded_titles has it too.
  }
  return std::move(films_);
}

std::string FilmReader::describe_kinds() const {
  std::string text;
  for (const bool wanted : {true, false}) {
    std::vector<std::string> kinds;
    for (const auto& [kind, is_film] : is_film_) {
      if (is_film == wanted && !csv::tidy(kind).empty()) kinds.push_back(excerpt(csv::tidy(kind)));
    }
    if (!kinds.empty()) text += fmt::format(" Kinds {}: {}.", wanted ? "kept" : "skipped", join(kinds, ", "));
  }
  return text;
}

void FilmReader::count_memory(std::size_t bytes) {
  memory_ += bytes;
  if (memory_ <= max_list_bytes && films_.size() <= max_films) return;
  throw InputError(
      fmt::format("{}: the list is over the limit of {} films, or {} MB of memory; keep the best known",
                  path_, with_commas(max_films), max_list_bytes >> 20U));
}

const char* FilmReader::reason_to_skip(const csv::Row& row, const std::string& title) {
  if (const char* reason = row.reason_to_skip(columns_.header)) return reason;
  if (title.empty() || title == "\\N" || title == "#N/A") return "with no title";
  const std::string_view kind = columns_.cell(row, Role::format);
  const auto known = is_film_.find(kind);
  const bool is_film = known != is_film_.end() ? known->second : !is_other_than_film(kind);
  if (known == is_film_.end() && is_film_.size() < most_kinds_shown) is_film_.emplace(kind, is_film);
  return is_film ? nullptr : "not of a film";
}

bool FilmReader::is_adult(const csv::Row& row, const std::vector<std::string>& genres) const {
  return skips_adult_titles_ &&
         (csv::yes_or_no_in(csv::tidy(columns_.cell(row, Role::adult))).value_or(false) ||
          std::ranges::any_of(genres, is_adult_genre));
}

std::optional<int> FilmReader::year_of(const csv::Row& row) {
  const std::string cell = csv::tidy(columns_.cell(row, Role::year));
  if (csv::is_missing(cell) || cell == "0") return std::nullopt;
  ++filled_[Role::year];
  const std::optional<int> year = csv::year_in(cell);
  if (!year) unreadable_[Role::year].add(row, cell);
  return year;
}

csv::Amount FilmReader::fame_of(const csv::Row& row) {
  const std::string cell = csv::tidy(columns_.cell(row, fame_role_));
  if (csv::is_missing(cell)) return {};
  ++filled_[fame_role_];
  csv::Amount amount = csv::amount_in(cell);
  auto& [point, comma] = amount;
  // To count a figure as blank might make a hit the least known film. #DIV/0! is no figure.
  if (!point && !comma && csv::has_digit(cell) && !cell.starts_with('#'))
    refuse({1, row.line, cell}, fame_role_, "is not a number");
  if (!point && !comma) unreadable_[fame_role_].add(row, cell);
  if (point && comma && counts_votes_) point = comma = std::max(*point, *comma);
  if (point != comma) {
    Cells& one_sided = point ? for_point_ : for_comma_;
    (point && comma ? ambiguous_ : one_sided).add(row, cell);
  }
  return amount;
}

bool FilmReader::uses_decimal_point(std::vector<std::string>& warnings) const {
  const bool is_point = for_point_.count >= for_comma_.count;
  const Cells& most = is_point ? for_point_ : for_comma_;
  const Cells& others = is_point ? for_comma_ : for_point_;
  const std::string fault =
      fmt::format("has a decimal {} between thousands, unlike {} on line {}",
                  is_point ? "comma or dots" : "point or commas", excerpt(most.first), most.line);
  if (2 * others.count > most.count) refuse(others, fame_role_, fault);
  warn_or_refuse(others, fame_role_, fault, warnings);
  // Where commas part the cells, they are not the decimal mark.
  if (most.count == 0 && ambiguous_.count > 0 && columns_.dialect.delimiter != ',')
    refuse(ambiguous_, fame_role_, "could be thousands or a fraction");
  return is_point;
}

void FilmReader::warn_or_refuse(const Cells& bad, Role role, const std::string& fault,
                                std::vector<std::string>& warnings) const {
  if (bad.count == 0) return;
  if (2 * bad.count > filled_[role] || (bad.count > 3 && 10 * bad.count > filled_[role]))
    refuse(bad, role, fault);
  warnings.push_back(
      fmt::format("{}, so {} as blank", complaint(bad, role, fault),
                  bad.count == 1 ? "it counts"
                                 : fmt::format("it and {} more like it count", with_commas(bad.count - 1))));
}

void FilmReader::refuse(const Cells& bad, Role role, const std::string& fault) const {
  throw InputError(fmt::format(
      "{}; correct it{}, or set film_columns.{} to another column or to none", complaint(bad, role, fault),
      bad.count == 1 ? "" : fmt::format(" and {} more like it", with_commas(bad.count - 1)),
      role_names[role]));
}

std::string FilmReader::complaint(const Cells& bad, Role role, const std::string& fault) const {
  return fmt::format("{}:{}: {} in column {} {}", path_, bad.line, excerpt(bad.first),
                     excerpt(columns_.cell(columns_.header, role)), fault);
}

}  // namespace popsim::films
