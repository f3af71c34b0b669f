#pragma once

#include "analysis/studies/common/study.h"

namespace popsim {

struct RunRequest : StudyRequest {
  static RunRequest read(OptionReader& options) {
    RunRequest request{StudyRequest::read(options)};
    read_until_decided(options, request);
    return request;
  }
};

/// How the wins fall among the players of a trial, or among its seats.
struct WinSpread {
  enum class Verdict : std::uint8_t {
    alike,  ///< They differ in no setting, so any gap is luck.
    even,
    too_close,
    nearly_even,
    uneven,
  };

  /// Those whom the games can't tell apart, or hardly. They are named together.
  struct Group {
    std::vector<int> members;
    double win_rate = 0;  ///< Their mean.
  };

  Verdict verdict = Verdict::too_close;
  Estimate gap{};
  Group best{};
  Group worst{};
  bool has_unplaced = false;  ///< Whether someone could belong to either group, and so is in neither.
};

struct RunResult {
  Results results;
  /// Of the trials that don't stall, the one whose players are least even. Null if all stall.
  const Trial* least_even = nullptr;
  WinSpread players{};  ///< In that trial.
  WinSpread seats{};
};

/// Finds who wins, and whether the seats are fair.
class RunStudy final : public Study {
 public:
  using Request = RunRequest;

  RunStudy(const Catalog& catalog, const Request& asked);
  [[nodiscard]] RunResult run(Runner& runner);

 protected:
  [[nodiscard]] bool has_settled_headlines() const override;
};

[[nodiscard]] Answer describe(const RunResult& result);

}  // namespace popsim
