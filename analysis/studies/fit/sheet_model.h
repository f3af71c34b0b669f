// What is unknown about the players of a score sheet, and the sheets that they would play.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "analysis/experiment/ladder.h"
#include "analysis/sheets/sheet.h"
#include "analysis/statistics/synthetic_likelihood.h"
#include "analysis/studies/common/prior.h"

namespace popsim {

class Runner;
struct WorkDone;

/// The games of a sheet that had the same players and handicaps, and of which the same is known.
struct Lineup {
  SetOf<Player> players;
  Variant variant;  ///< With only those players.
  bool has_scores = true;
  int games = 1;
  int number = 0;  ///< Lineups with different numbers share no luck.
};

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

  /// Reads the sheet. `ladder` is the one that its games were played on, if any. Throws InputError.
  SheetModel(Variant start, std::vector<Unknown> unknowns, const SheetRequest& request,
             const std::optional<Ladder>& ladder = {});

  [[nodiscard]] const Variant& start() const { return start_; }
  [[nodiscard]] const std::vector<Unknown>& unknowns() const { return unknowns_; }
  [[nodiscard]] const ScoreSheet& sheet() const { return sheet_; }
  [[nodiscard]] std::span<const Lineup> lineups() const { return lineups_; }
  /// One game of the experiment as it is given.
  [[nodiscard]] Lineup everyone() const { return {everyone_in(start_.run_settings()), start_}; }
  [[nodiscard]] Value::List draw_at(const Quantiles& quantiles) const;

  /// Each player's total score, and then, if any games have only a winner, each player's wins in those. It is
  /// all that the fit sees, so the order of the games can't matter.
  [[nodiscard]] std::vector<double> totals() const;

  /// Of the totals of such games, from `sheets` times as many simulated ones, or a block of each lineup.
  [[nodiscard]] Moments moments(const Task& task, std::span<const Lineup> lineups, double sheets) const;

  /// Shows `visit` some games of a lineup. Returns false if the draw is impossible. Throws RunError.
  bool play(const Task& task, const Lineup& lineup, std::uint64_t games,
            const std::function<void(const ScoredGame&)>& visit) const;

  /// Gives each draw a task with luck of its own, on the runner's threads.
  void for_each_draw(const std::vector<Value::List>& draws, Runner& runner,
                     const std::function<void(std::size_t, const Task&)>& visit);

 private:
  [[nodiscard]] bool is_zero_usual() const;

  Variant start_;
  std::vector<Unknown> unknowns_;
  ScoreSheet sheet_;
  std::vector<Lineup> lineups_;
  std::uint64_t tasks_done_ = 0;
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
