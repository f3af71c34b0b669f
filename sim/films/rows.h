#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's

namespace popsim::films {

struct Row {
  enum class Fault : std::uint8_t { none, quotes, long_cell, many_cells };

  int line = 0;  ///< Where it begins, from 1.
  std::vector<std::string> cells;
  Fault fault = Fault::none;

  /// What is wrong, and the way out.
  [[nodiscard]] std::string complaint() const;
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

  /// The next row, which lasts until the next call, or null at the end.
  Row* next();

 private:
  enum class Quotes : std::uint8_t { strict, lenient, ignored };

  /// Parses the row at the start of `text`. Returns how many bytes it took.
  std::size_t parse(std::string_view text, Quotes quotes);
  void parse_as_typed(std::string_view line);

  std::string_view rest_;
  Dialect dialect_;
  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  Row row_;
  int line_ = 1;
  bool failed_inside_quotes_ = false;
};

}  // namespace popsim::films
