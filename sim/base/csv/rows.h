#pragma once

// Rows of cells, for film lists and score sheets.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/csv/text_file.h"

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's

namespace popsim::csv {

struct Row {
  enum class Fault : std::uint8_t { none, quotes, long_cell, long_row, many_cells };

  std::int64_t line = 0;  ///< Where it begins, from 1.
  std::vector<std::string> cells;
  Fault fault = Fault::none;

  /// What is wrong, and the way out.
  [[nodiscard]] std::string complaint() const;

  /// Empty if the row stops short of the column.
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }

  /// Why a row below this header holds no data: "blank", "of totals" and so on. Null if it may hold some.
  [[nodiscard]] const char* reason_to_skip(const Row& header) const;

  /// The complaint if the row has a filled cell beyond the header's last, or else nothing.
  [[nodiscard]] std::optional<std::string> overflow(const Row& header) const;
};

/// How many rows or games were left out, by reason.
class SkipCounts {
 public:
  void add(const std::string& reason, std::int64_t count = 1) { counts_[reason] += count; }

  /// "Skipped 3 rows: 1 blank, 2 of totals."
  [[nodiscard]] std::string describe(std::string_view noun) const;

 private:
  std::map<std::string, std::int64_t> counts_;
};

struct Dialect {
  static constexpr char none = '\0';  ///< A text has no such character.

  char delimiter = ',';
  char quote = '"';
};

/// Splits a text with "\n" line ends into rows. After a faulty row it goes on at the next line.
class RowReader {
 public:
  /// The text must outlive the reader.
  RowReader(std::string_view text, Dialect dialect);
  /// So must the file, which is read as the rows are.
  RowReader(TextFile& file, Dialect dialect) : RowReader(file.ahead(), dialect) { file_ = &file; }

  /// The next row, which lasts until the next call, or null at the end.
  Row* next();

 private:
  enum class Quotes : std::uint8_t { strict, lenient, ignored };

  /// Parses the row at the start of `text`. Returns how many bytes it took.
  std::size_t parse(std::string_view text, Quotes quotes);
  void parse_as_typed(std::string_view line);

  TextFile* file_ = nullptr;
  std::string_view rest_;
  Dialect dialect_;
  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  Row row_;
  std::int64_t line_ = 1;
  bool failed_inside_quotes_ = false;
};

/// Shows `visit` each row that could be the header: the first few, under each delimiter in turn.
void for_each_possible_header(std::string_view text, const std::function<void(const Row&, Dialect)>& visit);

/// For a text with no header, what it begins with: "line 1 has Heat, 1995".
[[nodiscard]] std::string describe_first_rows(std::string_view text);

}  // namespace popsim::csv
