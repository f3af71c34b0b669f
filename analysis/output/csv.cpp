#include "analysis/output/csv.h"

#include <algorithm>

#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {

std::string CsvWriter::field(const Cell& cell) const {
  std::string text = cell_text(cell);
  if (cell.as<std::string>() == nullptr) {
    if (dialect_ == Dialect::semicolon) std::ranges::replace(text, '.', ',');
    return text;
  }
  // Any file or pipe may end at a terminal.
  text = printable_lines(text);
  const auto starts_with_any = [](std::string_view word, std::string_view marks) {
    return !word.empty() && marks.find(word.front()) != std::string_view::npos;
  };
  if (starts_with_any(trim(text), "=+-@") || text.starts_with('\t')) text.insert(0, 1, '\'');
  // Either separator is quoted, since a spreadsheet may split at the other one.
  const bool is_bare = std::ranges::none_of(
      text, [](char c) { return c == ',' || c == ';' || c == '"' || c == '\n' || c == '\t'; });
  return is_bare ? text : '"' + replaced(text, "\"", "\"\"") + '"';
}

void CsvWriter::append(const Row& row, std::string& text) const {
  for (const Cell& cell : row) {
    if (&cell != &row.front()) text += separator();
    text += field(cell);
  }
  text += line_end;
}

std::string CsvWriter::header(const std::vector<std::string>& columns) const {
  std::string text = dialect_ == Dialect::plain ? "" : "\xEF\xBB\xBF";
  append(Row(columns.begin(), columns.end()), text);
  return text;
}

void CsvWriter::write(const Table& table, const Write& out) const {
  out(header(table.columns));
  std::string line;
  table.for_each_row([&](const Row& row) {
    line.clear();
    append(row, line);
    out(line);
  });
}

}  // namespace popsim
