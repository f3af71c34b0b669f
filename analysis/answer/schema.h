#pragma once

// What a CSV file holds. Its header, datapackage.json and the manual all come from this declaration.

#include <cstdint>
#include <string>
#include <vector>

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

struct Schema {
  std::string name;     ///< Its file is NAME.csv.
  std::string meaning;  ///< What a row is, and when the file is written.
  std::vector<CsvColumn> columns;
  CsvColumn other_columns{};  ///< What any columns are whose names depend on the experiment. It has no name.

  [[nodiscard]] std::string file() const { return name + ".csv"; }
};

using Schemas = std::vector<const Schema*>;

}  // namespace popsim
