#pragma once

#include "analysis/studies/common/crib_line.h"
#include "analysis/studies/common/results.h"
#include "sim/play/agent.h"

namespace popsim {

/// The best option in one situation. Its gains are at one decision.
struct BestOption {
  /// Of its gain, allowing for the number of situations.
  enum class Verdict : std::uint8_t { matters, no_difference, unresolved };

  Situation situation;
  std::size_t option = 0;
  std::size_t over = 0;  ///< The natural option, or else the runner-up.
  Estimate gain;
  Verdict verdict = Verdict::unresolved;
  Estimate over_usual;
  double frequency = 0;  ///< For each player, in a game.
  std::optional<std::size_t> line;
};

struct AdviseResult {
  Results results{};  ///< Of ordinary play. If it stalls, nothing more is studied.
  std::vector<BestOption> situations{};
  /// The lines that pay when played alone, with their gains in whole games.
  std::vector<CribLine> sheet{};
  std::optional<CribLine> best_candidate{};  ///< If none pays.
  double win_rate_with_sheet = undefined;
  Estimate sheet_gain{};
  /// Options that ordinary players never take and that were never shown to pay, such as a block, the
  /// commonest first. Each is where it looked best, with its gain at one decision.
  std::vector<CribLine> unused_options{};
};

}  // namespace popsim
