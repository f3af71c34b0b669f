#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "analysis/experiment/variant.h"
#include "analysis/statistics/intervals.h"
#include "sim/run/workload.h"

namespace popsim {

/// A variant being played.
struct Trial : Workload {
  explicit Trial(Variant played) : Workload(played.setup), variant(std::move(played)) {}

  Variant variant;
  /// That of the verdicts on it. It is higher after several looks at the results.
  double confidence = usual_confidence;
};

/// A game that failed, and the variant that it belongs to.
class TrialFailed : public GameFailed {
 public:
  TrialFailed(const GameFailed& cause, Variant variant)
      : GameFailed(cause), variant_(std::make_shared<const Variant>(std::move(variant))) {}

  [[nodiscard]] const Variant& variant() const { return *variant_; }

 private:
  std::shared_ptr<const Variant> variant_;
};

/// Brings each trial up to its target. Throws TrialFailed.
void play_trials(Runner& runner, std::span<Trial> trials);

/// Makes a trial and plays a few games of it. None if its settings are refused or a game fails.
[[nodiscard]] std::optional<Trial> try_probe(Runner& runner, std::uint64_t games,
                                             const std::function<Trial()>& make);

/// A trial that is played only to help answer a question.
[[nodiscard]] Trial auxiliary(Variant variant);

/// The trials before the first auxiliary one.
[[nodiscard]] std::span<const Trial> reported(std::span<const Trial> trials);

}  // namespace popsim
