#include "analysis/answer/table.h"

#include <algorithm>

#include "sim/base/settings/value.h"
#include "sim/base/stop.h"

namespace popsim {

Cell Cell::of(const Value& value) {
  if (value.is<std::int64_t>()) return value.as<std::int64_t>();
  if (value.is<double>()) {
    const double number = value.as<double>();
    return number == std::round(number) && std::abs(number) < 1e15 ? Cell(std::llround(number))
                                                                   : Cell(number);
  }
  return to_plain(value);
}

Table Table::of(const Schema& schema) {
  Table table{.name = schema.name, .columns = {}, .schema = &schema};
  for (const CsvColumn& column : schema.columns) table.columns.push_back(column.name);
  return table;
}

void Table::for_each_row(const AddRow& visit) const {
  for (const Row& row : rows) visit(row);
  if (!more_rows) return;
  more_rows([&](const Row& row) {
    throw_if_stopped();
    visit(row);
  });
}

void WideTable::set(const std::string& column, Cell cell) {
  std::vector<std::string>& columns = table_.columns;
  std::size_t at = next_column_;
  if (at >= columns.size() || columns[at] != column)
    at = std::ranges::find(columns, column) - columns.begin();
  if (at == columns.size()) columns.push_back(column);
  Row& row = table_.rows.back();
  row.resize(columns.size());
  row[at] = std::move(cell);
  next_column_ = at + 1;
}

Table WideTable::finish() && {
  for (Row& row : table_.rows) row.resize(table_.columns.size());
  return std::move(table_);
}

}  // namespace popsim
