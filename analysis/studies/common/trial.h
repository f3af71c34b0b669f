#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "analysis/experiment/variant.h"
#include "analysis/statistics/intervals.h"
#include "analysis/statistics/measure.h"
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

[[nodiscard]] inline Assignment everyone_plays(const std::string& strategy) {
  return {keys::strategy_of(keys::everyone), strategy};
}

/// The trials that don't stall. No one wins a game that stalls, so the stall is the only finding on the rest.
[[nodiscard]] std::vector<const Trial*> finishing(std::span<const Trial> trials);

/// The trial among these whose games a trial's are compared with, or null.
[[nodiscard]] const Trial* baseline_of(const Trial& trial, std::span<const Trial> trials);

/// The trials before the first auxiliary one.
[[nodiscard]] std::span<const Trial> reported(std::span<const Trial> trials);

/// Plays each trial's games. Those that set a precision stop together, at the first of a fixed
/// series of game counts where all their win rates are that precise, so they share their games and
/// the stop doesn't depend on the threads. Trials that are already part played go on from there.
void play_until_precise(Runner& runner, std::span<Trial> trials);

/// Plays the trials together in looks of twice as many games each, until they are decided and precise. Look k
/// sets their confidence to spend 1 / (k (k + 1)) of the error rate, so all the looks together keep to it.
void play_until_decided(Runner& runner, std::span<Trial> trials, const std::function<bool()>& is_decided);

/// The first player's, who is the one in question at a table of otherwise equal players.
[[nodiscard]] inline Measure lone_win_rate(const Trial& trial) {
  return win_rate_of(Player{}, trial.tally.figures());
}

/// A trial that ran out of games before it reached its precision.
struct Imprecision {
  const Trial* trial = nullptr;
  double reach = 0;  ///< The longest side of any win rate's interval.
  std::uint64_t games_needed = 0;
};

[[nodiscard]] std::optional<Imprecision> find_imprecision(std::span<const Trial> trials);

}  // namespace popsim
