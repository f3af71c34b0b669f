#pragma once

#include "analysis/studies/fit/result.h"
#include "analysis/studies/fit/sheet_model.h"

namespace popsim {

/// Sheets with the real one's lineups, as one draw plays them.
struct SimulatedSheets {
  static constexpr int count = 20;

  std::vector<std::vector<SheetFigure>> figures;  ///< By sheet.
  ByPlayer<std::map<int, int>> times_scored{};

  [[nodiscard]] static SimulatedSheets play(const SheetModel& model, SheetModel::Task& task);
};

[[nodiscard]] SheetCheck check_sheet(const SheetModel& model, std::span<const SimulatedSheets> by_draw);

}  // namespace popsim
