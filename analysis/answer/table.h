#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/answer/schema.h"

namespace popsim {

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

struct Table {
  std::string name;  ///< Its file is NAME.csv.
  std::vector<std::string> columns;
  std::vector<Row> rows{};
  /// Makes more rows as they are written, for a table that would be too large to hold.
  std::function<void(const AddRow&)> more_rows{};
  const Schema* schema = nullptr;  ///< Of tidy data. An overview has none.

  /// With no rows yet.
  static Table of(const Schema& schema);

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
