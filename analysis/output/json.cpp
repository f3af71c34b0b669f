#include "analysis/output/json.h"

#include <nlohmann/json.hpp>

#include "sim/base/indexed.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

using Json = nlohmann::ordered_json;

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
  return join(split(text, '\n'), '\n' + std::string(depth, ' '));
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

}  // namespace

std::string charts_json(const std::vector<Chart>& charts) {
  Json all = Json::array();
  for (const Chart& chart : charts) {
    if (!chart.is_empty()) all.push_back(json_of(chart));
  }
  return join(split(all.dump(-1, ' ', false, Json::error_handler_t::replace), '<'), "\\u003c");
}

void write_json(const Answer& answer, const Write& out) {
  Json head = {{"conclusions", answer.conclusions},
               {"notes", answer.notes},
               {"warnings", answer.warnings},
               {"goals_are_met", answer.goals_are_met}};
  if (!answer.document.empty()) head["text"] = answer.document;
  // An audit has a table of conclusions, which takes the place of the list.
  for (const Table& table : answer.tables) head[table.name] = nullptr;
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

}  // namespace popsim
