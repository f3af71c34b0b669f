#pragma once

#include <fmt/core.h>

#include <set>

#include "analysis/answer/table.h"
#include "analysis/experiment/variant.h"

namespace popsim {

/// The columns of events.csv: those that all events fill, and then the fields of an experiment's games.
class EventColumns {
 public:
  explicit EventColumns(std::span<const Variant> variants) {
    std::set<const GameInfo*> games;
    for (const Variant& variant : variants) {
      if (games.insert(&variant.info()).second) add(variant.info().events, variant.info().name + "'s ");
    }
    add(common_events::all, "");
  }

  [[nodiscard]] const Schema& schema() const { return schema_; }

  /// Visits an event's cells, from the one after its variant.
  void for_each_cell(const LoggedEvent& event, const auto& visit) const {
    visit(Cell(event.game + 1));
    visit(Cell(event.step));
    visit(Cell(std::string(event.type.name)));
    visit(event.player ? Cell(index(*event.player) + 1) : Cell());
    const std::span own = std::span(event.type.fields).first(event.values.size());
    for (const EventField* field : fields_) {
      const auto found = std::ranges::find(own, field->name, &EventField::name);
      visit(found == own.end() ? Cell() : cell_of(event.values[found - own.begin()]));
    }
  }

 private:
  void add(std::span<const EventType* const> types, const std::string& owner) {
    constexpr std::array kinds = {CsvColumn::Type::integer, CsvColumn::Type::boolean,
                                  CsvColumn::Type::string};
    for (const EventType* type : types) {
      std::ranges::find(schema_.columns, "event", &CsvColumn::name)->meaning +=
          fmt::format("; {}{}: {}", owner, type->name, type->help);
      for (const EventField* field : type->fields) {
        if (field == nullptr || std::ranges::count(fields_, field->name, &EventField::name) > 0) continue;
        fields_.push_back(field);
        schema_.columns.push_back({std::string(field->name), kinds[field->type], std::string(field->help)});
      }
    }
  }

  static Cell cell_of(const EventValue& value) {
    if (const auto* number = std::get_if<int>(&value)) return *number;
    if (const auto* fact = std::get_if<bool>(&value)) return Cell::yes_or_no(*fact);
    return std::string(std::get<std::string_view>(value));
  }

  Schema schema_ = {
      "events",
      "With `log-events`: a row for each thing that happens, by variant, by game and in order of play.",
      {CsvColumn::variant(), CsvColumn::whole("game", "the game's number, from 1"),
       CsvColumn::whole("step", "the shakes, cards or answers so far"),
       CsvColumn::text("event", "what happens"),
       CsvColumn::whole("player", "the player's number, if the event is anyone's")}};
  std::vector<const EventField*> fields_;
};

}  // namespace popsim
