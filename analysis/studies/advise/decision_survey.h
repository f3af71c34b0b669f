#pragma once

#include "analysis/statistics/paired_gain.h"
#include "analysis/studies/common/crib_line.h"
#include "analysis/studies/common/trial.h"
#include "sim/play/agent.h"
#include "sim/run/runner.h"

namespace popsim {

/// How the options of one situation fared.
struct SituationTally {
  std::int64_t times_met = 0;
  std::vector<std::int64_t> times_taken;  ///< By option, in ordinary play.
  ByBatch rollouts{};
  std::vector<ByBatch> shares;  ///< By option, and last for the players' own moves.

  [[nodiscard]] std::size_t usual() const { return shares.size() - 1; }

  void merge(const SituationTally& other);
  /// What one option gains over another, or over usual(), at so many decisions.
  [[nodiscard]] PairedGain gain(std::size_t option, std::size_t over, double decisions = 1) const;
};

using Survey = std::map<Situation, SituationTally>;

/// How often to play out each decision in a situation.
using Effort = std::function<double(const Situation&)>;

/// Throws InputError if the game doesn't describe its decisions.
void check_can_be_advised(const Variant& variant);

[[nodiscard]] Survey survey_decisions(const Variant& variant, GameRange games, const Effort& effort,
                                      Runner& runner);

/// One option, for one situation or for all that have its gist.
struct Advice : CribLine {
  std::vector<const Situation*> surveyed;
  std::size_t option = 0;
};

/// One survey chooses each option, and another measures it, since the best of several noisy options flatters
/// itself.
struct Surveys {
  Survey choosing;
  Survey measuring;
  double seats_watched = 0;  ///< The games of the second, times their players.
};

/// The lines that the surveys show to better ordinary play, or else the one that comes nearest. Their gains
/// add up single uses, which overstates a large gain.
[[nodiscard]] std::vector<Advice> promising_lines(const Surveys& surveys);

/// The position of the line that covers a situation.
[[nodiscard]] std::optional<std::size_t> line_for(const Situation& situation, std::span<const Advice> sheet);

/// Plays each game twice, with one player following the sheet and without. The players take turns at that.
/// Option 0 of the tally is that player's win shares with it, and option 1 without.
[[nodiscard]] SituationTally try_sheet(const Variant& variant, GameRange games, std::span<const Advice> sheet,
                                       Runner& runner);

}  // namespace popsim
