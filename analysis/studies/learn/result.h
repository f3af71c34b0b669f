#pragma once

#include "analysis/statistics/paired_gain.h"
#include "analysis/studies/common/crib_line.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/results.h"
#include "sim/policy/policy.h"

namespace popsim {

using SharedPolicy = std::shared_ptr<const learn::Policy>;

/// A player, and how it learned. That is all that an interrupted run leaves.
struct Course {
  struct Checkpoint {
    std::uint64_t games = 0;  ///< Learned from.
    Estimate win_rate;
  };

  std::string field{};  ///< The strategies of the first variant's players.
  std::uint64_t games = 0;
  std::uint64_t self_play_games = 0;
  std::optional<int> cutoff{};  ///< Of the games that it learned from, where the field drags them out.
  double fair_share = 0;
  std::vector<Checkpoint> curve{};
  SharedPolicy policy{};  ///< Null if hardly any game ends.
};

/// The learned player alone at one table.
struct Match {
  std::string variant;
  std::string field;
  std::uint64_t games = 0;
  Estimate win_rate{};
  double fair_share = 0;  ///< On average over the players whom it replaces.

  [[nodiscard]] Estimate gain() const { return shifted(win_rate, -fair_share); }
  [[nodiscard]] bool shows_a_gain() const { return gain().low > 0 && gain().value > negligible_gain; }
};

/// One way in which a learned player departs from the player whom it replaces.
struct Habit {
  std::string situation;
  /// What it does there when the other would not. Empty for all its other departures there.
  std::string deed;
  double frequency = 0;  ///< Of those departures, in a game.

  // Of all the decisions in this situation.
  double departures = 0;
  double share = undefined;        ///< Those at which it does the deed.
  double usual_share = undefined;  ///< Those at which the other would.

  PairedGain gain{};      ///< Its part of the gain in win rate.
  Estimate worth{};       ///< The estimate of that.
  bool is_clear = false;  ///< Whether that is above 0, allowing for the number of habits.
  std::optional<std::size_t> line{};
};

/// Its counts are for a game, and hold only if the line is of one move.
struct HabitLine : CribLine {
  double decisions = 0;
  double departures = 0;
  double uses = 0;
  double usual_uses = 0;  ///< How often the field would make the move.
};

struct LearnResult {
  Results results{};  ///< Of the field, and then of a table of learned players.
  Course course{};
  std::vector<Match> matches{};  ///< The first is the one that all the rest is about.
  std::vector<Habit> habits{};   ///< The most valuable first.
  std::vector<HabitLine> sheet{};
  Estimate win_rate_with_sheet{};
  std::vector<Difference> differences{};  ///< Of the learned players' table from the field's.
};

}  // namespace popsim
