#include "sim/films/columns.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/csv/cells.h"
#include "sim/base/errors.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim::films {
namespace {

/// The usual spellings, the most telling first. Those after the | could as well be of something else.
constexpr ByRole<std::string_view> spellings = {{
    "title movietitle filmtitle primarytitle moviename filmname seriestitle englishtitle originaltitle "
    "titel titre título titulo titolo | name film movie titles films movies",
    "year releaseyear yearreleased releasedyear yearofrelease startyear movieyear filmyear titleyear jahr "
    "année annee año anno releasedate datereleased released | release date",
    "genre genres maingenre majorgenre primarygenre género géneros genero genere | category",
    "fame votes numvotes votecount numberofvotes noofvotes imdbvotes totalvotes numvotedusers numratings "
    "ratingcount ratingscount gross worldwidegross lifetimegross totalgross domesticgross boxoffice revenue "
    "popularity |",
    "difficulty obscurity |",
    "titletype | type",
    "isadult | adult",
}};

/// A header without its units: "Gross ($)" is "gross".
std::string spelling_of(std::string_view header) {
  return csv::letters_of(header.substr(0, header.find_first_of("([")));
}

/// A row, read as if it were the header.
struct Candidate {
  Columns columns;
  int score = 0;

  [[nodiscard]] bool beats(const Candidate& other) const {
    const auto rank = [](const Candidate& each) {
      return std::tuple(each.columns.has(Role::title), each.score, each.columns.header.cells.size() > 1);
    };
    return rank(*this) > rank(other);
  }
};

Candidate read_as_header(const csv::Row& row, csv::Dialect dialect, const ColumnNames& names) {
  Candidate candidate{{dialect, row}};
  std::vector<std::string> headers(row.cells.size());
  std::ranges::transform(row.cells, headers.begin(), spelling_of);
  for (const Role role : all_roles) {
    auto& column = candidate.columns.at[role];
    int worth = 2;
    if (names[role].empty()) {
      for (const std::string& spelling : split(spellings[role], ' ')) {
        if (spelling == "|") worth = 1;
        const auto found = std::ranges::find(headers, spelling);
        if (found == headers.end()) continue;
        column = found - headers.begin();
        break;
      }
    } else if (!same_name(names[role], "none")) {
      const auto found = std::ranges::find_if(row.cells, [&](const std::string& cell) {
        return same_name(csv::tidy(cell), csv::tidy(names[role]));
      });
      if (found != row.cells.end()) column = found - row.cells.begin();
    }
    candidate.score += column ? worth : 0;
  }
  return candidate;
}

bool names_a_kind(const std::string& cell) {
  return csv::is_among(csv::letters_of(cell),
                       "movie film featurefilm series tvseries tvshow show tv episode");
}

bool names_a_genre(const std::string& cell) {
  static const std::vector<std::string> stems =
      split("action adventure animat comed crime documentar drama horror roman thriller", ' ');
  return std::ranges::any_of(genres_in(cell), [](const std::string& genre) {
    return genre.size() < 20 &&
           std::ranges::any_of(
               stems, [&](const std::string& stem) { return genre.find(stem) != std::string::npos; });
  });
}

/// Sites head kinds and genres in too many ways to list, so such a column is also known by its first cells.
void find_by_content(Columns& columns, std::string_view text, Role role,
                     bool (*is_typical)(const std::string&)) {
  constexpr int rows_sampled = 200;
  std::vector<int> typical(std::min<std::size_t>(columns.header.cells.size(), 100));
  int rows = 0;
  csv::RowReader reader(text, columns.dialect);
  for (const csv::Row* row = reader.next(); row != nullptr && rows < rows_sampled; row = reader.next()) {
    if (row->line <= columns.header.line) continue;
    ++rows;
    for (std::size_t at = 0; at < typical.size(); ++at)
      typical[at] += static_cast<int>(at != columns.at[Role::title] && is_typical(excerpt(row->cell(at))));
  }
  const auto best = std::ranges::max_element(typical);
  if (2 * *best > rows) columns.at[role] = best - typical.begin();
}

void check(const Columns& columns, const ColumnNames& names, const std::string& file) {
  const csv::Row& header = columns.header;
  if (const std::string_view date = columns.cell(header, Role::year);
      names[Role::year].empty() && spelling_of(date) == "date") {
    throw InputError(fmt::format(
        "{0}:{1}: is {2} when each film was released, or when it was watched? Set film_columns.year to {2} "
        "for the first, and to none for the second. A viewing history holds episodes too, which would count "
        "as films, so remove those",
        file, header.line, excerpt(date)));
  }
  for (const Role role : all_roles) {
    if (!columns.has(role) && !names[role].empty() && !same_name(names[role], "none")) {
      throw InputError(fmt::format("{}:{}: film_columns.{} is {}, but there is no such column; {}", file,
                                   header.line, role_names[role], excerpt(names[role]),
                                   suggestion(names[role], header.cells)));
    }
    const std::string_view name = columns.cell(header, role);
    if (columns.has(role) && std::ranges::count_if(header.cells, [&](const std::string& cell) {
                               return same_name(cell, name);
                             }) > 1) {
      throw InputError(fmt::format("{}:{}: two columns are headed {}; rename the one that is not the {}",
                                   file, header.line, excerpt(name), role_names[role]));
    }
  }
}

}  // namespace

std::vector<std::string> genres_in(std::string_view cell) {
  std::vector<std::string> genres;
  if (csv::is_missing(cell)) return genres;
  // Some data sets hold a list of {"id": 28, "name": "Action"}.
  const bool has_keys =
      cell.find("name\":") != std::string_view::npos || cell.find("name':") != std::string_view::npos;
  const auto add = [&](std::string genre) {
    if (genre == "sciencefiction") genre = "scifi";
    if (csv::is_among(genre, "children childrens kids")) genre = "family";
    if (!genre.empty() && genres.size() < max_genres_of_a_film) add_once(genres, std::move(genre));
  };
  for (std::size_t start = 0; start < cell.size();) {
    const std::size_t end = std::min(cell.find_first_of("|,;/", start), cell.size());
    std::string_view entry = cell.substr(start, end - start);
    start = end + 1;
    if (has_keys && !csv::letters_of(entry).starts_with("name")) continue;
    if (has_keys) entry.remove_prefix(entry.find(':') + 1);
    add(csv::letters_of(entry));
    // "Action & Adventure" is a genre, and so is each half.
    if (entry.find('&') == std::string_view::npos) continue;
    for (const std::string& half : split(entry, '&')) add(csv::letters_of(half));
  }
  return genres;
}

Columns Columns::find(std::string_view text, const ColumnNames& names, const std::string& file) {
  Candidate best;
  csv::for_each_possible_header(text, [&](const csv::Row& row, csv::Dialect dialect) {
    if (Candidate candidate = read_as_header(row, dialect, names); candidate.beats(best))
      best = std::move(candidate);
  });
  Columns columns = std::move(best.columns);
  if (!columns.has(Role::title)) {
    throw InputError(
        fmt::format("{}: no column is headed {}: {}; name the column with film_columns.title, or add a first "
                    "line that says title",
                    file, names[Role::title].empty() ? "title, name or film" : excerpt(names[Role::title]),
                    csv::describe_first_rows(text)));
  }
  check(columns, names, file);

  // One measure of fame is used: the one that the user named, or else a difficulty, which was made for this.
  if (columns.has(Role::fame) && columns.has(Role::difficulty))
    columns.at[names[Role::difficulty].empty() && !names[Role::fame].empty() ? Role::difficulty : Role::fame]
        .reset();
  // A list of bare titles leaves its commas unquoted, and IMDb's data sets never quote.
  if (columns.header.cells.size() == 1) columns.dialect.delimiter = csv::Dialect::none;
  if (columns.header.cells.front() == "tconst" && columns.dialect.delimiter == '\t')
    columns.dialect.quote = csv::Dialect::none;

  if (!columns.has(Role::format) && names[Role::format].empty())
    find_by_content(columns, text, Role::format, names_a_kind);
  if (names[Role::genre].empty() &&
      (!columns.has(Role::genre) || columns.at[Role::genre] == columns.at[Role::format])) {
    columns.at[Role::genre].reset();
    find_by_content(columns, text, Role::genre, names_a_genre);
  }
  // A column headed "type" may hold genres, and Music is one.
  if (names[Role::format].empty() && columns.at[Role::format] == columns.at[Role::genre])
    columns.at[Role::format].reset();
  return columns;
}

std::string Columns::spelling(std::size_t column) const { return spelling_of(header.cell(column)); }

}  // namespace popsim::films
