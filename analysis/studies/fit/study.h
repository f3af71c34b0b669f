#pragma once

#include "analysis/studies/common/study.h"
#include "analysis/studies/fit/request.h"
#include "analysis/studies/fit/sheet_check.h"

namespace popsim {

/// Finds the sets of player traits that could have produced a score sheet. Each such set is a draw.
class FitStudy final : public Study {
 public:
  using Request = FitRequest;

  FitStudy(const Catalog& catalog, const Request& asked);
  FitResult run(Runner& runner);

  [[nodiscard]] double games_left() const override;
  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override;

 private:
  /// Gives each draw a task with luck of its own.
  void play_draws(const std::vector<Value::List>& draws, Runner& runner,
                  const std::function<void(std::size_t, SheetModel::Task&)>& play);

  SheetModel model_;
  double sheets_ = 0;  ///< How many times the sheet's games a try plays.
  bool frees_settings_;
  std::size_t tries_ = 0;
  std::uint64_t tasks_done_ = 0;
};

}  // namespace popsim
