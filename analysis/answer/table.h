#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/statistics/intervals.h"

namespace popsim {

struct CsvColumn {
  /// As the Frictionless standard names them.
  enum class Type : std::uint8_t { string, integer, number, boolean, any };

  std::string name{};
  Type type = Type::any;
  std::string meaning{};

  static CsvColumn text(std::string name, std::string meaning) {
    return {std::move(name), Type::string, std::move(meaning)};
  }
  static CsvColumn whole(std::string name, std::string meaning) {
    return {std::move(name), Type::integer, std::move(meaning)};
  }
  static CsvColumn number(std::string name, std::string meaning) {
    return {std::move(name), Type::number, std::move(meaning)};
  }
  static CsvColumn yes_or_no(std::string name, std::string meaning) {
    return {std::move(name), Type::boolean, std::move(meaning)};
  }

  static CsvColumn variant() { return text("variant", "the variant's name"); }
  static CsvColumn metric() { return text("metric", "a name that popsim metrics lists"); }
  static CsvColumn low(std::string name = "low") {
    return number(std::move(name), "the low end of its 95% interval");
  }
  static CsvColumn high(std::string name = "high") { return number(std::move(name), "the high end"); }
};

/// What a CSV file holds. Its header, datapackage.json and the manual all come from this declaration.
struct Schema {
  std::string name;     ///< Its file is NAME.csv.
  std::string meaning;  ///< What a row is, and when the file is written.
  std::vector<CsvColumn> columns;
  CsvColumn other_columns{};  ///< What any columns are whose names depend on the experiment. It has no name.

  [[nodiscard]] std::string file() const { return name + ".csv"; }
};

using Schemas = std::vector<const Schema*>;

class Value;

/// Takes the next part of a text that is too long to hold.
using Write = std::function<void(std::string_view)>;

/// A whole number, a number, a text, or nothing. NaN and the infinities are nothing.
class Cell {
 public:
  Cell() = default;
  template <std::integral Whole>
  Cell(Whole number) : content_(static_cast<std::int64_t>(number)) {}
  Cell(bool) = delete;
  Cell(double number) {
    if (std::isfinite(number)) content_ = number;
  }
  Cell(std::string text) : content_(std::move(text)) {}
  Cell(const char* text) : content_(std::string(text)) {}

  /// A setting's value: a number if it is one, and else its text.
  static Cell of(const Value& value);
  static Cell yes_or_no(bool fact) { return fact ? "true" : "false"; }

  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&content_);
  }

 private:
  std::variant<std::monostate, std::int64_t, double, std::string> content_;
};

using Row = std::vector<Cell>;
using AddRow = std::function<void(const Row&)>;

/// An Estimate fills three cells: its value, its low end and its high end.
template <class... Cells>
[[nodiscard]] Row row_of(const Cells&... cells) {
  Row row;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::is_same_v<Part, Estimate>) {
      row.insert(row.end(), {part.value, part.low, part.high});
    } else {
      row.emplace_back(part);
    }
  };
  (append(cells), ...);
  return row;
}

struct Table {
  std::string name;  ///< Its file is NAME.csv.
  std::vector<std::string> columns;
  std::vector<Row> rows{};
  /// Makes more rows as they are written, for a table that would be too large to hold.
  std::function<void(const AddRow&)> more_rows{};
  const Schema* schema = nullptr;  ///< Of tidy data. An overview has none.

  /// With no rows yet.
  static Table of(const Schema& schema);

  /// Adds a row of these cells, as row_of makes it.
  void add(const auto&... cells) { rows.push_back(row_of(cells...)); }

  void for_each_row(const AddRow& visit) const;
};

/// Builds a table whose rows need not all have the same columns.
class WideTable {
 public:
  explicit WideTable(std::string name) : table_{std::move(name), {}} {}
  explicit WideTable(const Schema& schema) : table_{.name = schema.name, .columns = {}, .schema = &schema} {}

  void new_row() { table_.rows.emplace_back(); }
  void set(const std::string& column, Cell cell);
  [[nodiscard]] Table finish() &&;

 private:
  Table table_;
  std::size_t next_column_ = 0;  ///< Most rows set their columns in the same order.
};

}  // namespace popsim
