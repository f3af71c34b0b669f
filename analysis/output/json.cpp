#include "analysis/output/json.h"

#include <nlohmann/json.hpp>

#include "sim/base/indexed.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

Json json_of(const Cell& cell) {
  if (const auto* whole = cell.as<std::int64_t>()) return *whole;
  if (const auto* number = cell.as<double>()) return *number;
  if (const auto* text = cell.as<std::string>()) return *text;
  return nullptr;
}

/// Indented by one space a level, as it stands at this depth of a document.
std::string dumped(const Json& json, std::size_t depth) {
  std::string text = json.dump(1, ' ', false, Json::error_handler_t::replace);
  // JSON needs only the first 32 control characters escaped, but a terminal obeys more.
  if (printable_lines(text) != text) text = json.dump(1, ' ', true, Json::error_handler_t::replace);
  return replaced(text, "\n", '\n' + std::string(depth, ' '));
}

void write_rows(const Table& table, const Write& out) {
  bool is_first = true;
  table.for_each_row([&](const Row& row) {
    Json object = Json::object();
    for (std::size_t column = 0; column < row.size(); ++column)
      object[table.columns[column]] = json_of(row[column]);
    out((std::exchange(is_first, false) ? "[\n  " : ",\n  ") + dumped(object, 2));
  });
  out(is_first ? "[]" : "\n ]");
}

Json json_of(const Chart::Series& series) {
  Json x = Json::array();
  for (const Cell& cell : series.x) x.push_back(json_of(cell));
  return {{"label", series.label}, {"x", std::move(x)}, {"y", series.y}};
}

Json json_of(const Chart& chart) {
  constexpr ArrayBy<Chart::Kind, const char*, 3> kinds = {{"intervals", "lines", "heatMap"}};
  Json out = {{"kind", kinds[chart.kind]},   {"title", chart.title},
              {"caption", chart.caption},    {"source", chart.source + ".csv"},
              {"xLabel", chart.x_label},     {"yLabel", chart.y_label},
              {"percent", chart.is_percent}, {"points", chart.is_in_points},
              {"scale", chart.scale},        {"marks", chart.marks},
              {"variant", chart.variant}};
  for (const Chart::Bar& bar : chart.bars) {
    out["bars"].push_back({{"label", bar.label},
                           {"value", bar.estimate.value},
                           {"low", bar.estimate.low},
                           {"high", bar.estimate.high},
                           {"solid", bar.stands_out}});
  }
  for (const Chart::Series& series : chart.series) out["series"].push_back(json_of(series));
  return out;
}

Json json_of(const std::vector<Chart>& charts) {
  Json all = Json::array();
  for (const Chart& chart : charts) {
    if (!chart.is_empty()) all.push_back(json_of(chart));
  }
  return all;
}

Json json_of(const std::string& what, const Request& request, const FrontEnd& front_end) {
  return {{"text", what}, {"command", front_end.how_to_ask(request)}, {"request", json_of(request)}};
}

Json json_of_overview(const Table& table) {
  Json rows = Json::array();
  for (const Row& row : table.rows) {
    Json& cells = rows.emplace_back(Json::array());
    for (const Cell& cell : row) cells.push_back(cell_text(cell));
  }
  return {{"columns", table.columns}, {"rows", std::move(rows)}};
}

/// All of an answer but its tables, which may be too large to hold.
Json head_of(const Answer& answer, const FrontEnd& front_end) {
  constexpr ArrayBy<Role, const char*, 4> roles = {{"caution", "verdict", "detail", "note"}};
  Json head = {{"conclusions", answer.texts(Role::caution, Role::detail)},
               {"notes", answer.texts(Role::note, Role::note)},
               {"warnings", answer.warnings},
               {"goals_are_met", answer.goals_are_met}};
  for (const char* key : {"statements", "follow_ups", "examples", "overview"}) head[key] = Json::array();
  for (const auto& [role, text, remedy] : answer.statements) {
    Json& statement = head["statements"].emplace_back(Json{{"role", roles[role]}, {"text", text}});
    if (!remedy) continue;
    statement["follow_up"] = head["follow_ups"].size();
    head["follow_ups"].push_back(json_of(remedy->what, remedy->request, front_end));
  }
  for (const Example& example : answer.examples)
    head["examples"].push_back(json_of(example.lead + example.what, example.request, front_end));
  for (const Table& table : answer.overview) head["overview"].push_back(json_of_overview(table));
  if (!answer.crib_sheet.empty()) head["advice_lines"] = answer.crib_sheet;
  head["charts"] = json_of(answer.charts);
  if (!answer.document.empty()) head["text"] = answer.document;
  return head;
}

Json field_of(const std::string& name, const Schema& schema, const CsvWriter& csv) {
  constexpr ArrayBy<CsvColumn::Type, const char*, 5> types = {
      {"string", "integer", "number", "boolean", "any"}};
  const auto declared = std::ranges::find(schema.columns, name, &CsvColumn::name);
  const CsvColumn& column = declared == schema.columns.end() ? schema.other_columns : *declared;
  Json field = {{"name", name}, {"type", types[column.type]}, {"description", column.meaning}};
  if (column.type == CsvColumn::Type::number && csv.separator() == ';') field["decimalChar"] = ",";
  return field;
}

}  // namespace

Json json_of(const Request& request) {
  Json options = Json::object();
  for (const auto& [name, values] : request.options)
    options[name] = values == std::vector<std::string>{""} ? Json(true) : Json(values);
  return {{"command", request.command}, {"operands", request.operands}, {"options", options}};
}

std::string charts_json(const std::vector<Chart>& charts) {
  return replaced(json_of(charts).dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
}

void write_json(const Answer& answer, const FrontEnd& front_end, const Write& out, const Json& more) {
  Json head = head_of(answer, front_end);
  // An audit has a table of conclusions, which takes the place of the list.
  for (const Table& table : answer.tables) head[table.name] = nullptr;
  head.update(more);
  const char* separator = "{\n ";
  for (const auto& [key, value] : head.items()) {
    out(std::exchange(separator, ",\n ") + dumped(key, 1) + ": ");
    if (const auto table = std::ranges::find(answer.tables, key, &Table::name);
        table != answer.tables.end()) {
      write_rows(*table, out);
    } else {
      out(dumped(value, 1));
    }
  }
  out("\n}\n");
}

void write_json(const Answer& answer, const FrontEnd& front_end, const Write& out) {
  write_json(answer, front_end, out, Json::object());
}

std::string data_package(const std::string& command, const std::vector<const Table*>& tables,
                         const CsvWriter& csv) {
  Json resources = Json::array();
  for (const Table* each : tables) {
    const Table& table = *each;
    Json fields = Json::array();
    for (const std::string& name : table.columns) fields.push_back(field_of(name, *table.schema, csv));
    resources.push_back({{"profile", "tabular-data-resource"},
                         {"name", table.name},
                         {"path", table.schema->file()},
                         {"description", table.schema->meaning},
                         {"format", "csv"},
                         {"mediatype", "text/csv"},
                         {"encoding", "utf-8"},
                         {"dialect", {{"delimiter", std::string(1, csv.separator())}, {"doubleQuote", true}}},
                         {"schema", {{"fields", std::move(fields)}}}});
  }
  const Json package = {{"profile", "tabular-data-package"},
                        {"format", 1},
                        {"name", "popsim-" + command},
                        {"resources", std::move(resources)}};
  return dumped(package, 0) + '\n';
}

}  // namespace popsim
