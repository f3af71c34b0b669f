// What is unknown about the players of a score sheet, and the sheets that they would play.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "analysis/experiment/variant.h"
#include "analysis/sheets/sheet.h"
#include "analysis/statistics/synthetic_likelihood.h"

namespace popsim {

class Runner;
struct WorkDone;

/// A setting to be fitted, and what it may be before the sheet is seen.
struct Unknown {
  Setting setting;  ///< Its value is the starting guess.
  Key key;          ///< With the player's name, if it is a trait.
  std::optional<Player> owner{};
  Limits range{};  ///< Of a number.
  /// The share of the range over which the density rises from nothing, and again over which it falls. At most
  /// half.
  double ramp = 0;

  /// The value at a quantile of the prior.
  [[nodiscard]] Value at(double quantile) const;
  /// One value for many: their weighted mean, or else the commonest.
  [[nodiscard]] Value typical_of(const Value::List& values, std::span<const double> weights) const;
};

/// Each player's assumed traits, and the settings that `freed` names as KEY or KEY=LOW..HIGH. Throws
/// InputError.
[[nodiscard]] std::vector<Unknown> unknowns_of(const Variant& start, const Value::List& freed);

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
    WorkDone* work = nullptr;  ///< Where to count its games, if anywhere.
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
  [[nodiscard]] Moments moments(const Task& task, const Lineups& lineups, double sheets) const;

  /// Shows `visit` some games of these players. Returns false if the draw is impossible. Throws RunError.
  bool play(const Task& task, SetOf<Player> players, std::uint64_t games,
            const std::function<void(const ScoredGame&)>& visit) const;

  /// Gives each draw a task with luck of its own, on the runner's threads.
  void for_each_draw(const std::vector<Value::List>& draws, Runner& runner,
                     const std::function<void(std::size_t, const Task&)>& visit);

 private:
  /// Whether the experiment can be played by only these. If so, it is kept for `play`.
  bool seat(SetOf<Player> players);
  [[nodiscard]] bool is_zero_usual() const;

  Variant start_;
  std::vector<Unknown> unknowns_;
  std::map<unsigned, Variant> seated_;  ///< By the bits of the players.
  ScoreSheet sheet_;
  Lineups lineups_;
  std::uint64_t tasks_done_ = 0;
  mutable std::mutex reading_;  ///< Settings are read by one thread at a time.
};

/// A figure of the real sheet, beside that of each sheet which the posterior's draws play.
struct SheetFigure {
  enum class Kind : std::uint8_t { score_mean, wins, score_sd, highest, lowest, lowest_top };

  Kind kind;
  std::optional<Player> owner;
  double real;
  Estimate simulated{};
  double least = 0;
  double most = 0;

  [[nodiscard]] bool fits() const { return real > least - 1e-9 && real < most + 1e-9; }
};

/// The share of a player's games with each score or less.
struct ScoreShares {
  Player player;
  std::vector<int> scores;
  std::vector<double> real;
  std::vector<double> simulated;
};

/// A posterior predictive check.
struct SheetCheck {
  static constexpr std::size_t sheets_a_draw = 20;

  std::size_t sheets = 0;
  std::vector<SheetFigure> figures{};
  std::vector<ScoreShares> shares{};
};

/// Sets the real sheet beside those that each draw plays with the same lineups.
[[nodiscard]] SheetCheck check_sheet(SheetModel& model, const std::vector<Value::List>& draws,
                                     Runner& runner);

}  // namespace popsim
