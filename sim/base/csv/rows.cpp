#include "sim/base/csv/rows.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/csv/cells.h"
#include "sim/base/words.h"

namespace popsim::csv {
namespace {

constexpr std::size_t max_cell_bytes = std::size_t{64} << 10U;
constexpr std::size_t max_cells = 16'384;  // as in a spreadsheet

constexpr int rows_searched = 50;

constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

struct Progress {
  Row& row;
  bool is_whole = false;
};

void on_cell(void* bytes, std::size_t size, void* progress) {
  Row& row = static_cast<Progress*>(progress)->row;
  if (size > max_cell_bytes) row.fault = Row::Fault::long_cell;
  if (row.cells.size() == max_cells) row.fault = Row::Fault::many_cells;
  if (row.fault == Row::Fault::none)
    row.cells.emplace_back(std::string_view(static_cast<const char*>(bytes), size));
}

void on_row_end(int, void* progress) { static_cast<Progress*>(progress)->is_whole = true; }

void start(csv_parser* parser) {
  csv_init(parser, strict);
  csv_set_blk_size(parser, 4096);
}

void discard(csv_parser* parser) {
  csv_free(parser);
  std::default_delete<csv_parser>()(parser);
}

/// With its line end, if it has one.
std::string_view first_line(std::string_view text) {
  const std::size_t end = text.find('\n');
  return text.substr(0, end == std::string_view::npos ? end : end + 1);
}

}  // namespace

std::string Row::complaint() const {
  if (fault == Fault::long_cell)
    return "a cell is over the limit of 64 KB; shorten it, or close the quote that opens it";
  if (fault == Fault::many_cells)
    return "a row has over 16,384 cells; give each film or game a line of its own";
  if (fault == Fault::long_row) return "a row is over the limit of 1 MB; shorten it";
  return "a quote is never closed, or is out of place; put the whole cell in quotes, and double each quote "
         "inside it";
}

const char* Row::reason_to_skip(const Row& header) const {
  if (std::ranges::all_of(cells, [](const std::string& each) { return tidy(each).empty(); })) return "blank";
  if (cells == header.cells) return "repeating the header";
  if (cells.front().starts_with("# ") || cells.front().starts_with("```")) return "of comment";
  return is_among(letters_of(cells.front()), "total totals grandtotal") ? "of totals" : nullptr;
}

std::optional<std::string> Row::overflow(const Row& header) const {
  for (std::size_t at = header.cells.size(); at < cells.size(); ++at) {
    if (tidy(cells[at]).empty()) continue;
    return fmt::format(
        "the row has {} cells, but the header has {}; put quotes around a text or a number that holds the "
        "delimiter",
        cells.size(), header.cells.size());
  }
  return std::nullopt;
}

std::string SkipCounts::describe(std::string_view noun) const {
  std::vector<std::string> reasons;
  std::int64_t total = 0;
  for (const auto& [reason, count] : counts_) {
    if (count > 0) reasons.push_back(with_commas(count) + " " + reason);
    total += count;
  }
  return fmt::format("Skipped {}{}{}.", counted(total, noun), total > 0 ? ": " : "", join(reasons, ", "));
}

RowReader::RowReader(std::string_view text, Dialect dialect)
    : rest_(text), dialect_(dialect), parser_(std::make_unique<csv_parser>().release(), discard) {
  start(parser_.get());
}

Row* RowReader::next() {
  if (rest_.empty()) return nullptr;
  row_.line = line_;
  std::size_t size = parse(rest_, Quotes::strict);
  if (row_.fault != Row::Fault::none) size = first_line(rest_).size();
  if (row_.fault == Row::Fault::quotes) parse_as_typed(rest_.substr(0, size));
  if (size > TextFile::look_ahead) row_.fault = Row::Fault::long_row;
  line_ += std::ranges::count(rest_.substr(0, size), '\n');
  if (file_ != nullptr) file_->skip(size);
  rest_ = file_ != nullptr ? file_->ahead() : rest_.substr(size);
  return &row_;
}

std::size_t RowReader::parse(std::string_view text, Quotes quotes) {
  csv_parser* parser = parser_.get();
  csv_set_delim(parser, dialect_.delimiter == Dialect::none ? '\r' : dialect_.delimiter);
  csv_set_quote(parser, quotes == Quotes::ignored ? Dialect::none : dialect_.quote);
  row_.cells.clear();
  row_.fault = Row::Fault::none;

  // A line or less at a time, so that the parser stops at the row's end and a huge cell is caught early.
  Progress progress{row_};
  std::size_t taken = 0;
  while (!progress.is_whole && row_.fault == Row::Fault::none) {
    const std::string_view piece = first_line(text.substr(taken, max_cell_bytes));
    taken += piece.size();
    csv_set_opts(parser, quotes == Quotes::lenient && !piece.empty() ? CSV_REPALL_NL : strict);
    const bool is_sound = piece.empty() ? csv_fini(parser, on_cell, on_row_end, &progress) == 0
                                        : csv_parse(parser, piece.data(), piece.size(), on_cell, on_row_end,
                                                    &progress) == piece.size();
    if (!is_sound) row_.fault = Row::Fault::quotes;
    if (parser->entry_pos > max_cell_bytes + 1) row_.fault = Row::Fault::long_cell;
    if (piece.empty()) break;
  }
  if (row_.fault != Row::Fault::none) {
    failed_inside_quotes_ = parser->quoted != 0;
    csv_free(parser);
    start(parser);
  }
  return taken;
}

/// People type `12" Single` and `"Crocodile" Dundee` without quoting the cell.
void RowReader::parse_as_typed(std::string_view line) {
  const bool opens_a_cell = failed_inside_quotes_;
  parse(line, opens_a_cell ? Quotes::ignored : Quotes::lenient);
  const auto is_badly_quoted = [](const std::string& cell) {
    return cell.starts_with('"') && (cell.ends_with('"') || std::ranges::count(cell, '"') % 2 == 1);
  };
  if (opens_a_cell && std::ranges::any_of(row_.cells, is_badly_quoted)) row_.fault = Row::Fault::quotes;
}

void for_each_possible_header(std::string_view text, const std::function<void(const Row&, Dialect)>& visit) {
  for (const char delimiter : {',', ';', '\t', '|'}) {
    RowReader reader(text, {delimiter});
    const Row* row = reader.next();
    for (int count = 0; row != nullptr && count < rows_searched; row = reader.next(), ++count) {
      if (row->fault == Row::Fault::none) visit(*row, {delimiter});
    }
  }
}

/// The row to show when none is a header: the first of the widest.
std::string describe_first_rows(std::string_view text) {
  Row widest;
  for (const char delimiter : {',', ';', '\t'}) {
    RowReader reader(text, {delimiter});
    const Row* row = reader.next();
    if (row != nullptr && row->fault != Row::Fault::none && row->fault != Row::Fault::quotes)
      return fmt::format("on line {}, {}", row->line, row->complaint());
    for (int count = 0; row != nullptr && count < 5; row = reader.next(), ++count) {
      if (row->fault == Row::Fault::none && row->cells.size() > widest.cells.size()) widest = *row;
    }
  }
  return fmt::format("line {} has {}", widest.line, excerpt(join(widest.cells, ", ")));
}

}  // namespace popsim::csv
