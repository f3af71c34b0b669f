#pragma once

#include <array>
#include <functional>
#include <map>

#include "analysis/statistics/intervals.h"
#include "analysis/studies/common/trial.h"
#include "sim/play/decision_study.h"
#include "sim/run/runner.h"

namespace popsim {

using ByBatch = std::array<std::int64_t, batch_count>;

/// A weighted sum of gains in the chance of winning. Decisions of one game are not independent, so its
/// error comes from batches of games, as in a tally.
class GainSum {
 public:
  /// Adds the mean of some differences in win shares, given their sums and their counts.
  void add(double weight, const ByBatch& shares, const ByBatch& counts);
  [[nodiscard]] Estimate estimate(double confidence = usual_confidence) const;

 private:
  double value_ = 0;
  double unseen_ = 0;  ///< The most that one difference can add.
  std::map<std::size_t, double> influences_;
};

/// How the options of one situation fared.
struct SituationTally {
  std::int64_t times_met = 0;
  std::vector<std::int64_t> times_taken;  ///< By option, in ordinary play.
  ByBatch rollouts{};
  std::vector<ByBatch> shares;  ///< By option, and last for the players' own moves.

  [[nodiscard]] std::size_t usual() const { return shares.size() - 1; }

  void merge(const SituationTally& other);
  /// Adds what one option gains over another, or over usual(), at one decision.
  void add_gain(GainSum& sum, double weight, std::size_t option, std::size_t over) const;
  [[nodiscard]] Estimate gain(std::size_t option, std::size_t over,
                              double confidence = usual_confidence) const;
};

using Survey = std::map<Situation, SituationTally>;

/// Watches some games, and adds to the survey. `effort` says how often to play out a decision of each kind.
WorkDone survey_decisions(Survey& survey, const Variant& variant, GameRange games,
                          const std::function<double(const Situation&)>& effort,
                          const RunnerOptions& options);

/// The option to take in a situation, if there is advice on it.
using Advice = std::function<std::optional<std::size_t>(const Situation&)>;

/// Plays each game twice, with one player following the advice and without. The players take turns at that.
/// Option 0 of the tally is that player's win shares with it.
WorkDone try_advice(SituationTally& tally, const Variant& variant, GameRange games, const Advice& advice,
                    const RunnerOptions& options);

}  // namespace popsim
