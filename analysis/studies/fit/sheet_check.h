#pragma once

// A posterior predictive check: the real sheet beside sheets that the fitted tables play.

#include "analysis/answer/answer.h"
#include "analysis/studies/fit/sheet_model.h"

namespace popsim {

class SheetCheck {
 public:
  static constexpr int sheets_a_table = 20;

  /// Plays one table's sheets. They are then merged in the tables' order.
  [[nodiscard]] static SheetCheck at(const SheetModel& model, SheetModel::Task& task);
  void merge(const SheetCheck& other);

  /// Each way in which the real sheet lies beyond all the simulated ones, in words.
  [[nodiscard]] std::vector<std::string> misfits(const SheetModel& model) const;

  /// Adds the tables and the charts that set the real scores beside the simulated ones.
  void show(const SheetModel& model, Answer& answer) const;

 private:
  std::vector<std::vector<double>> figures_;  ///< By figure, then by sheet.
  ByPlayer<std::map<int, int>> times_scored_{};
};

}  // namespace popsim
