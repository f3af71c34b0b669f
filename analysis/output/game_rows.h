#pragma once

#include <array>

#include "analysis/output/csv.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

extern const Schema games_schema;

/// The text of games.csv.
class GameRows {
 public:
  explicit GameRows(CsvWriter csv);

  [[nodiscard]] std::string header() const;

  /// Appends a row for each player of each game.
  void operator()(const Trial& trial, const Outcomes& outcomes, std::string& text) const;

 private:
  CsvWriter csv_;
  std::array<std::string, max_players + 1> share_by_winners_;
};

}  // namespace popsim
