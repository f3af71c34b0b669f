#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "analysis/sheets/sheet.h"
#include "analysis/statistics/synthetic_likelihood.h"
#include "analysis/studies/fit/unknowns.h"
#include "sim/run/runner.h"

namespace popsim {

/// The games of a sheet, counted by who played: the key is the bits of those players.
using Lineups = std::map<unsigned, int>;

/// For each player, the sum of the team's scores. One who plays alone is a team of one.
[[nodiscard]] ByPlayer<int> team_scores(const ScoredGame& game, const RunSettings& run);

/// Plays games like those of a score sheet, with any draw of the unknowns. Many threads may call it at once.
class SheetModel {
 public:
  /// What one call plays.
  struct Task {
    Value::List draw;          ///< A value for each unknown, or none for the starting guess.
    std::uint64_t number = 0;  ///< Tasks with different numbers share no luck.
    Simd simd = Simd::allowed;
    WorkDone work{};
  };

  /// Reads the sheet. Throws InputError.
  SheetModel(Variant start, std::vector<Unknown> unknowns, const SheetRequest& request);

  [[nodiscard]] const Variant& start() const { return start_; }
  [[nodiscard]] const std::vector<Unknown>& unknowns() const { return unknowns_; }
  [[nodiscard]] const ScoreSheet& sheet() const { return sheet_; }
  [[nodiscard]] const Lineups& lineups() const { return lineups_; }
  [[nodiscard]] Value::List draw_at(const Quantiles& quantiles) const;

  /// Each player's total over the sheet. It is all that the fit sees, so the order of the games can't matter.
  [[nodiscard]] std::vector<double> totals() const;

  /// Of the totals of such games, from `sheets` times as many simulated ones, or a block of each lineup.
  [[nodiscard]] Moments moments(Task& task, const Lineups& lineups, double sheets) const;

  /// Shows `visit` some games of these players. Returns false if the draw is impossible. Throws RunError.
  bool play(Task& task, SetOf<Player> players, std::uint64_t games,
            const std::function<void(const ScoredGame&)>& visit) const;

 private:
  /// Whether the experiment can be played by only these. If so, it is kept for `play`.
  bool seat(SetOf<Player> players);
  [[nodiscard]] bool is_zero_usual() const;

  Variant start_;
  std::vector<Unknown> unknowns_;
  std::map<unsigned, Variant> seated_;  ///< By the bits of the players.
  ScoreSheet sheet_;
  Lineups lineups_;
  mutable std::mutex reading_;  ///< Settings are read by one thread at a time.
};

}  // namespace popsim
