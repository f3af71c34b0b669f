#include "analysis/sheets/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace popsim::sheets {
namespace {

constexpr std::size_t max_sheet_cells = 2'000'000;

bool is_filled(const std::string& cell) { return !cell.empty(); }
bool has_several_cells(const Line& line) { return std::ranges::count_if(line.cells, is_filled) > 1; }
bool is_number(const std::string& cell) { return number_in(cell).has_value(); }

Line line_of(const csv::Row& row) {
  Line line{fmt::format(":{}", row.line), {}};
  line.cells.reserve(row.cells.size());
  for (const std::string& cell : row.cells) line.cells.push_back(csv::tidy(cell).substr(0, longest_cell));
  return line;
}

/// If no row is plainly a header, the first of the widest stands in, so that its names can be refused.
std::pair<csv::Row, csv::Dialect> find_header(std::string_view text, const Names& names,
                                              const Listing& listing) {
  std::pair<csv::Row, csv::Dialect> found;
  std::pair<int, std::ptrdiff_t> best{0, 1};
  csv::for_each_possible_header(text, [&](const csv::Row& row, csv::Dialect dialect) {
    if (row.cells.size() < 2) return;
    const Header header(line_of(row), names);
    // A header of winners alone ranks above a row that names one, and below any with two players.
    const int named = std::max(2 * players_named(header, names), header.find(Header::winner_words) ? 3 : 0);
    const std::pair rank(header.has_slots() || header.has_row_per_score() ? 100 : named,
                         std::ranges::count_if(header.cells, [](const std::string& cell) {
                           return is_filled(cell) && !is_number(cell);
                         }));
    if (rank <= best || (rank.first == best.first && best.first > 0)) return;
    best = rank;
    found = {row, dialect};
  });
  if (found.first.cells.empty())
    listing.refuse("", fmt::format("there is no header: {}; add a first line with the players' names, one "
                                   "above each column of scores",
                                   csv::describe_first_rows(text)));
  return found;
}

/// The column that lists the players, each once, beside a column for each game.
Column column_of_players(const std::vector<Line>& lines, const Header& header, const Names& names) {
  const int named = players_named(header, names);
  if (header.has_slots() || named > 1 || (named == 1 && std::ranges::none_of(header.cells, is_number)) ||
      (header.has_row_per_score() &&
       (header.find(Header::number_words) || header.find(Header::occasion_words))))
    return std::nullopt;
  const auto first = std::ranges::find_if(lines, has_several_cells);
  if (first == lines.end()) return std::nullopt;
  const Header top(*first, names);
  // Games have dates or numbers, and the columns of a league table have words.
  if (3 * std::ranges::count_if(top.cells, csv::has_digit) <
          std::ranges::count_if(top.cells, is_filled) - 1 ||
      top.find("round1"))
    return std::nullopt;
  for (std::size_t at = 0; at < std::min<std::size_t>(top.cells.size(), 3); ++at) {
    std::set<const Names::Meaning*> listed;
    for (const Line& line : lines) {
      if (names.is_someone(line[at]) && !listed.insert(names.find(line[at])).second) return std::nullopt;
    }
    if (listed.size() > 1 || top.find(Header::player_words) == at) return at;
  }
  return std::nullopt;
}

std::vector<Line> turned(std::vector<Line> lines, std::size_t first) {
  std::erase_if(lines, std::not_fn(has_several_cells));
  std::vector<Line> columns;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    for (std::size_t at = first; at < lines[row].cells.size(); ++at) {
      if (at - first == columns.size())
        columns.push_back({fmt::format(": column {}", at + 1), std::vector<std::string>(lines.size())});
      columns[at - first].cells[row] = std::move(lines[row].cells[at]);
    }
  }
  return columns;
}

const char* reason_to_skip(const Line& line, const csv::Row& header, const Names& names) {
  if (const char* reason = csv::Row{.cells = line.cells}.reason_to_skip(header)) return reason;
  const std::string& first = *std::ranges::find_if(line.cells, is_filled);
  if (names.find(first) != nullptr) return nullptr;
  if (labels_a_summary(csv::letters_of(first))) return "of totals";
  return !has_several_cells(line) && !score_in(first) ? "with no scores" : nullptr;
}

/// Whether players' names stand where their scores should.
bool is_like_header(const Line& line, const Header& header, const Names& names) {
  int named = 0;
  for (std::size_t at = 0; at < line.cells.size(); ++at)
    named +=
        static_cast<int>(!is_number(line[at]) && names.is_someone(line[at]) && names.is_someone(header[at]));
  return named > 1;
}

}  // namespace

const std::string& Line::operator[](Column column) const {
  static const std::string blank;
  return column && *column < cells.size() ? cells[*column] : blank;
}

Header::Header(Line line, const Names& names) : Line(std::move(line)) {
  for (const std::string& cell : cells)
    words.push_back(names.find(cell) != nullptr && !names.is_someone(cell) ? "" : csv::letters_of(cell));
}

Column Header::find(std::string_view spellings) const {
  for (const std::string& spelling : split(spellings, ' ')) {
    if (const auto found = std::ranges::find(words, spelling); found != words.end())
      return found - words.begin();
  }
  return std::nullopt;
}

Column Header::name_of(int slot) const { return find(fmt::format("player{0}name player{0} name{0}", slot)); }
Column Header::score_of(int slot) const { return find(fmt::format("player{0}score score{0}", slot)); }

Grid Grid::read(csv::TextFile& file, const Names& names, Listing& listing) {
  const auto [heading, dialect] = find_header(file.ahead(), names, listing);
  Grid grid{Header(line_of(heading), names), {}};
  std::vector<Line> lines;
  std::size_t first = 0;  // below the header
  std::size_t width = heading.cells.size();
  std::size_t blanks = 0;
  bool is_gap = false;
  csv::RowReader reader(file, dialect);
  while (const csv::Row* row = reader.next()) {
    Line line = line_of(*row);
    if (row->line > heading.line && row->fault != csv::Row::Fault::none)
      listing.refuse(line.place, row->complaint());
    line.follows_gap = std::exchange(is_gap, std::ranges::none_of(line.cells, is_filled));
    if (is_gap) {
      blanks += 1 + (line.cells.size() / 16);
      listing.skipped_rows.add("blank");
    } else {
      width = std::max(width, line.cells.size());
      lines.push_back(std::move(line));
    }
    if (row->line == heading.line) first = lines.size();
    if ((lines.size() * width) + blanks > max_sheet_cells)
      listing.refuse("", fmt::format("the sheet is over the limit of {} cells; is it the right file?",
                                     with_commas(max_sheet_cells)));
  }
  if (const Column players = column_of_players(lines, grid.header, names)) {
    lines = turned(std::move(lines), *players);
    grid = {Header(lines.front(), names), {}, true};
    first = 1;
  }
  listing.skipped_rows.add("above the header", static_cast<std::int64_t>(first) - 1);
  const csv::Row header{.cells = grid.header.cells};
  bool follows_caption = false;
  for (Line& line : std::span(lines).subspan(first)) {
    if (is_like_header(line, grid.header, names) && (follows_caption || line.cells != header.cells))
      listing.refuse(line.place,
                     "another table starts here; if it holds more plays of this game, put them "
                     "under the first header, and otherwise remove it");
    follows_caption = !has_several_cells(line) && std::ranges::none_of(line.cells, csv::has_digit);
    if (const char* reason = reason_to_skip(line, header, names)) {
      listing.skipped_rows.add(reason);
      continue;
    }
    if (const auto fault = csv::Row{.cells = line.cells}.overflow(header)) listing.refuse(line.place, *fault);
    grid.rows.push_back(std::move(line));
  }
  return grid;
}

std::string name_in(const std::string& heading, const Names& names) {
  const auto [owner, subject] = names.read_heading(heading);
  return csv::is_among(subject, "score points pts") ? owner : heading;
}

int players_named(const Line& line, const Names& names) {
  // Where players go by numbers, a row of scores would seem to name some.
  const bool has_scores = std::ranges::any_of(
      line.cells, [&](const std::string& cell) { return is_number(cell) && names.find(cell) == nullptr; });
  return static_cast<int>(std::ranges::count_if(line.cells, [&](const std::string& cell) {
    if (!is_filled(cell) || (has_scores && is_number(cell))) return false;
    const auto [owner, subject] = names.read_heading(cell);
    return names.is_someone(names.handicaps().contains(subject) ? owner : name_in(cell, names));
  }));
}

bool labels_a_summary(const std::string& letters) {
  return letters.starts_with("total") || letters.starts_with("average") ||
         csv::is_among(
             letters,
             "grandtotal runningtotal subtotal sum avg mean median wins won gameswon best bestscore high "
             "highscore highest highestscore max lowest lowestscore min");
}

}  // namespace popsim::sheets
