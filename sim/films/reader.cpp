// From the rows of a file to films, with their titles and numbers as catalogs write them.

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "sim/base/csv/cells.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/films/list.h"

namespace popsim::films {
namespace {

constexpr std::uint64_t max_file_bytes = std::uint64_t{4} << 30U;
constexpr std::int64_t max_lines = 20'000'000;
constexpr std::size_t max_films = 3'000'000;
constexpr std::size_t max_title_bytes = 1000;
constexpr std::size_t max_list_bytes = 500U << 20U;
/// With its places in the tables that sort and rank the films.
constexpr std::size_t film_bytes = sizeof(Film) + 24;
constexpr std::size_t most_kinds_shown = 40;

/// A short text lies inside its string.
std::size_t heap_bytes(const std::string& text) { return text.capacity() < 16 ? 0 : text.capacity() + 24; }

constexpr std::size_t english_articles = 3;
constexpr auto articles = std::to_array<std::string_view>(
    {"The", "A", "An", "Le", "La",  "Les", "L'",  "Un",  "Une",  "El", "Los", "Las", "Una", "Il", "Lo",
     "Gli", "I", "O",  "Os", "Der", "Die", "Das", "Ein", "Eine", "De", "Het", "Den", "Det", "En"});

/// Moves an article that stands just before `end` to the front. Returns whether there was one.
bool move_article(std::string& title, std::size_t end, bool in_any_language) {
  const std::size_t comma = std::string_view(title).substr(0, end).rfind(", ");
  if (comma == std::string::npos || comma == 0) return false;
  const std::size_t size = std::min(end, title.size()) - comma;
  const std::size_t at =
      std::ranges::find(articles, std::string_view(title).substr(comma + 2, size - 2)) - articles.begin();
  // "Die, Mommie, Die" has none.
  const bool may_be_foreign = in_any_language && title.find(',') == comma;
  if (at >= (may_be_foreign ? articles.size() : english_articles)) return false;
  title.erase(comma, size).insert(0, std::string(articles[at]) + (articles[at].ends_with('\'') ? "" : " "));
  return true;
}

/// Where the parentheses that end a title open, with the space before them. They may hold others.
std::size_t last_parentheses(std::string_view title) {
  if (!title.ends_with(')')) return std::string::npos;
  int depth = 0;
  for (std::size_t at = title.size() - 1; at > 1; --at) {
    depth += static_cast<int>(title[at] == ')') - static_cast<int>(title[at] == '(');
    if (depth == 0) return title[at - 1] == ' ' ? at - 1 : std::string::npos;
  }
  return std::string::npos;
}

/// Makes "Heat" of "Heat (1995)", and returns the year, if there was one.
std::optional<int> take_year_from(std::string& title) {
  const std::size_t open = title.size() - std::min<std::size_t>(title.size(), 7);
  if (open == 0 || title.compare(open, 2, " (") != 0 || !title.ends_with(')')) return std::nullopt;
  const std::optional<int> year = csv::year_in(title.substr(open + 2, 4));
  if (year) title.erase(open);
  return year;
}

/// Whether a title is written as only MovieLens would: "Chorus, The (Choristes, Les)".
bool is_in_movielens_style(const std::string& title) {
  std::string copy = title;
  return title.find(" (a.k.a. ") != std::string::npos || move_article(copy, title.find(" ("), false);
}

/// Makes "The Matrix" of "Matrix, The". For MovieLens it also drops the other titles in parentheses, and
/// moves the articles of other languages.
void restore_title(std::string& title, bool is_from_movielens) {
  while (is_from_movielens) {
    const std::size_t open = last_parentheses(title);
    // "Birdman or (The Unexpected Virtue of Ignorance)" is one title.
    if (open == std::string::npos || std::string_view(title).substr(0, open).ends_with(" or")) break;
    title.erase(open);
  }
  if (!move_article(title, title.find(" ("), is_from_movielens))
    move_article(title, title.find(':'), is_from_movielens);
}

bool is_adult_genre(std::string_view genre) {
  return csv::is_among(genre,
                       "adult porn pornographic pornography adulto adultos paraadultos adulte pouradultes "
                       "erwachsene fürerwachsene peradulti");
}

/// Whether a kind of title is known not to be a film, in one of the languages of IMDb's exports.
bool is_other_than_film(std::string_view kind) {
  static const std::vector<std::string> marks = split(
      "serie série serial сериал सीरीज episod épisod episód folge эпизод एपिसोड tvshow pilot special spécial "
      "spezial especial podcast पॉडकास्ट game videospiel juego jogo gioco jeu गेम musi música म्यू clip",
      ' ');
  const std::string name = csv::letters_of(kind);
  if (csv::is_among(name, "tv show")) return true;
  return !csv::is_among(name, "musical musicalfilm") &&
         std::ranges::any_of(marks,
                             [&](const std::string& mark) { return name.find(mark) != std::string::npos; });
}

/// Whether the fame is a count of votes, so that 1.234 can only be a whole number.
bool counts_votes(const Columns& columns) {
  const std::string name = columns.spelling(columns.at[Role::fame].value_or(columns.header.cells.size()));
  return name.find("vote") != std::string::npos || name.ends_with("count") || name == "numratings";
}

/// Some cells of one column: how many there are, and the first.
struct Cells {
  std::int64_t count = 0;
  std::int64_t line = 0;
  std::string first;

  void add(const csv::Row& row, const std::string& cell) {
    if (count++ > 0) return;
    line = row.line;
    first = cell;
  }
};

/// Turns the rows below a list's header into films. Its members throw InputError.
class FilmReader {
 public:
  FilmReader(const Columns& columns, const std::string& path, bool skips_adult_titles, List& list)
      : columns_(columns), path_(path), skips_adult_titles_(skips_adult_titles), list_(list) {}

  void read(const csv::Row& row) {
    if (row.fault != csv::Row::Fault::none)
      throw InputError(fmt::format("{}:{}: {}", path_, row.line, row.complaint()));
    Film film{.title = csv::tidy(csv::without_footnotes(columns_.cell(row, Role::title))), .folded = {}};
    if (const char* reason = reason_to_skip(row, film.title)) return skipped.add(reason);
    if (const auto fault = row.overflow(columns_.header))
      throw InputError(fmt::format("{}:{}: {}", path_, row.line, *fault));
    const std::vector<std::string> genres = genres_in(csv::tidy(columns_.cell(row, Role::genre)));
    const bool is_marked_adult =
        csv::yes_or_no_in(csv::tidy(columns_.cell(row, Role::adult))).value_or(false);
    if (skips_adult_titles_ && (is_marked_adult || std::ranges::any_of(genres, is_adult_genre)))
      return skipped.add("for adults only");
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
    if (list_.films.size() == 1U << 18U) list_.films.reserve(max_films + 1);
    list_.films.push_back(std::move(film));
    if (columns_.has(fame_role_)) fames_.push_back(fame_of(row));
  }

  /// Only now is it known how the list writes its titles and its numbers.
  void finish() {
    warn_or_refuse(unreadable_[Role::year], Role::year, "has no year of four digits");
    warn_or_refuse(unreadable_[fame_role_], fame_role_, "is not a number");
    const bool has_decimal_point = uses_decimal_point();
    for (std::size_t at = 0; at < fames_.size(); ++at) {
      const csv::Amount& amount = fames_[at];
      const std::optional<double> fame =
          has_decimal_point ? amount.with_decimal_point : amount.with_decimal_comma;
      if (fame) list_.films[at].fame = fame_role_ == Role::fame ? *fame : -*fame;
    }
    fames_.clear();
    for (Film& film : list_.films) {
      restore_title(film.title, is_from_movielens_);
      film.folded = fold_case(film.title);
      count_memory(heap_bytes(film.folded) + film.folded.size());  // List::folded_titles has it too.
    }
  }

  /// Which kinds of title were taken for films, and which were not. Empty if the list tells none.
  [[nodiscard]] std::string describe_kinds() const {
    std::string text;
    for (const bool wanted : {true, false}) {
      std::vector<std::string> kinds;
      for (const auto& [kind, is_film] : is_film_) {
        if (is_film == wanted && !csv::tidy(kind).empty()) kinds.push_back(excerpt(csv::tidy(kind)));
      }
      if (!kinds.empty())
        text += fmt::format(" Kinds {}: {}.", wanted ? "kept" : "skipped", join(kinds, ", "));
    }
    return text;
  }

  csv::SkipCounts skipped;

 private:
  void count_memory(std::size_t bytes) {
    memory_ += bytes;
    if (memory_ <= max_list_bytes && list_.films.size() <= max_films) return;
    throw InputError(
        fmt::format("{}: the list is over the limit of {} films, or {} MB of memory; keep the best known",
                    path_, with_commas(max_films), max_list_bytes >> 20U));
  }

  const char* reason_to_skip(const csv::Row& row, const std::string& title) {
    if (const char* reason = row.reason_to_skip(columns_.header)) return reason;
    if (title.empty() || title == "\\N" || title == "#N/A") return "with no title";
    const std::string_view kind = columns_.cell(row, Role::format);
    const auto known = is_film_.find(kind);
    const bool is_film = known != is_film_.end() ? known->second : !is_other_than_film(kind);
    if (known == is_film_.end() && is_film_.size() < most_kinds_shown) is_film_.emplace(kind, is_film);
    return is_film ? nullptr : "not of a film";
  }

  std::optional<int> year_of(const csv::Row& row) {
    const std::string cell = csv::tidy(columns_.cell(row, Role::year));
    if (csv::is_missing(cell) || cell == "0") return std::nullopt;
    ++filled_[Role::year];
    const std::optional<int> year = csv::year_in(cell);
    if (!year) unreadable_[Role::year].add(row, cell);
    return year;
  }

  csv::Amount fame_of(const csv::Row& row) {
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

  bool uses_decimal_point() {
    const bool is_point = for_point_.count >= for_comma_.count;
    const Cells& most = is_point ? for_point_ : for_comma_;
    const Cells& others = is_point ? for_comma_ : for_point_;
    const std::string fault =
        fmt::format("has a decimal {} between thousands, unlike {} on line {}",
                    is_point ? "comma or dots" : "point or commas", excerpt(most.first), most.line);
    if (2 * others.count > most.count) refuse(others, fame_role_, fault);
    warn_or_refuse(others, fame_role_, fault);
    // Where commas part the cells, they are not the decimal mark.
    if (most.count == 0 && ambiguous_.count > 0 && columns_.dialect.delimiter != ',')
      refuse(ambiguous_, fame_role_, "could be thousands or a fraction");
    return is_point;
  }

  /// A few bad cells cost only themselves. More than that show that the column is not what it seems.
  void warn_or_refuse(const Cells& bad, Role role, const std::string& fault) {
    if (bad.count == 0) return;
    if (2 * bad.count > filled_[role] || (bad.count > 3 && 10 * bad.count > filled_[role]))
      refuse(bad, role, fault);
    list_.warnings.push_back(fmt::format(
        "{}, so {} as blank", complaint(bad, role, fault),
        bad.count == 1 ? "it counts"
                       : fmt::format("it and {} more like it count", with_commas(bad.count - 1))));
  }

  [[noreturn]] void refuse(const Cells& bad, Role role, const std::string& fault) const {
    throw InputError(fmt::format(
        "{}; correct it{}, or set film_columns.{} to another column or to none", complaint(bad, role, fault),
        bad.count == 1 ? "" : fmt::format(" and {} more like it", with_commas(bad.count - 1)),
        role_names[role]));
  }

  [[nodiscard]] std::string complaint(const Cells& bad, Role role, const std::string& fault) const {
    return fmt::format("{}:{}: {} in column {} {}", path_, bad.line, excerpt(bad.first),
                       excerpt(columns_.cell(columns_.header, role)), fault);
  }

  const Columns& columns_;
  const std::string& path_;
  bool skips_adult_titles_;
  List& list_;
  bool is_from_movielens_ = columns_.header.cells.size() == 3 && columns_.spelling(0) == "movieid";
  Role fame_role_ = columns_.has(Role::difficulty) ? Role::difficulty : Role::fame;
  bool counts_votes_ = counts_votes(columns_);
  std::deque<csv::Amount> fames_;
  std::size_t memory_ = 0;
  std::map<std::string, bool, std::less<>> is_film_;  ///< By kind of title, as the list spells it.
  ByRole<std::int64_t> filled_{};
  ByRole<Cells> unreadable_{};

  // The cells of fame that show, or fail to show, which mark is the decimal one.
  Cells for_point_;
  Cells for_comma_;
  Cells ambiguous_;
};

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
  List list;
  FilmReader reader(columns, path, !same_name(names[Role::adult], "none"), list);
  csv::RowReader rows(file, columns.dialect);
  while (const csv::Row* row = rows.next()) {
    if (row->line > max_lines)
      throw InputError(fmt::format("{}: the list is over the limit of {} lines; keep the best known", path,
                                   with_commas(max_lines)));
    if (row->line < columns.header.line) reader.skipped.add("above the header");
    if (row->line > columns.header.line) reader.read(*row);
  }
  reader.finish();
  list.digest = file.digest();
  if (list.films.empty()) {
    throw InputError(
        fmt::format("{}: no film is listed below the header on line {}; add some, or set film_columns.title "
                    "to another column. {}",
                    path, columns.header.line, reader.skipped.describe("row")));
  }
  reader.skipped.add("repeating a film", list.arrange());
  list.report = path + ": " + report_on(list, columns, reader);
  if (const std::string remark = file.decoder().remark(); !remark.empty()) list.report += " " + remark;
  return list;
}

}  // namespace popsim::films
