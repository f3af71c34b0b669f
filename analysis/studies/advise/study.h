#pragma once

#include "analysis/studies/advise/result.h"
#include "analysis/studies/common/study.h"

namespace popsim {

struct AdviseRequest : StudyRequest {
  static AdviseRequest read(OptionReader& options) {
    return {StudyRequest::read(options, {.games = "games to study (default 100k)", .usual_games = 100'000})};
  }
};

/// A crib sheet, from the decisions that come up in real games. The games are first played as in a run, which
/// finds stalls, and settles how many a precision needs.
class AdviseStudy final : public Study {
 public:
  using Request = AdviseRequest;

  AdviseStudy(const Catalog& catalog, const Request& asked);
  AdviseResult run(Runner& runner);

  /// The games are played, then surveyed, and half as many are played twice to try the sheet.
  [[nodiscard]] double games_left() const override { return 3 * Study::games_left(); }
  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override;
};

}  // namespace popsim
