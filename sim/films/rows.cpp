#include "sim/films/rows.h"

#include <csv.h>

#include <algorithm>

namespace popsim::films {
namespace {

constexpr std::size_t max_cell_bytes = std::size_t{64} << 10U;
constexpr std::size_t max_cells = 16'384;  // as in a spreadsheet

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
  if (fault == Fault::many_cells) return "a row has over 16,384 cells; give each film a line of its own";
  return "a quote is never closed, or is out of place; put the whole cell in quotes, and double each quote "
         "inside it";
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
  line_ += static_cast<int>(std::ranges::count(rest_.substr(0, size), '\n'));
  rest_.remove_prefix(size);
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

}  // namespace popsim::films
