#pragma once

#include <array>

#include "analysis/output/csv.h"
#include "analysis/studies/common/event_tables.h"
#include "analysis/studies/common/trial.h"
#include "sim/run/runner.h"

namespace popsim {

extern const Schema games_schema;

/// The text of games.csv and events.csv.
class LogRows {
 public:
  LogRows(CsvWriter csv, std::span<const Variant> variants);

  /// With its columns, and no rows. It must not outlive this.
  [[nodiscard]] Table table(Log log) const {
    return Table::of(log == Log::games ? games_schema : columns_.schema());
  }
  [[nodiscard]] std::string header(Log log) const { return csv_.header(table(log).columns); }

  /// Appends a row for each player of each game.
  void add_games(const Trial& trial, const Outcomes& outcomes, std::string& text) const;
  [[nodiscard]] EventFormat event_format(const Trial& trial) const;

 private:
  CsvWriter csv_;
  EventColumns columns_;
  std::array<std::string, max_players + 1> share_by_winners_;
};

}  // namespace popsim
