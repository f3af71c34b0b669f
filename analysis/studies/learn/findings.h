#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/learn/habits.h"

namespace popsim {

/// What `learn` measured.
struct Findings {
  /// A gain surely below this share of a win is not worth a thought at the table.
  static constexpr double trifle = 0.005;

  /// The learned player alone at one table.
  struct Match {
    std::string variant;
    std::string field;  ///< The strategies of the others.
    std::uint64_t games = 0;
    Estimate win_rate{};
    double fair_share = 0;  ///< On average over the players whom it replaces.

    [[nodiscard]] Estimate gain() const { return shifted(win_rate, -fair_share); }
    [[nodiscard]] bool shows_a_gain() const { return gain().low > 0 && gain().value > trifle; }
  };

  struct Checkpoint {
    std::uint64_t games = 0;  ///< Learned from.
    Estimate win_rate;
  };

  std::uint64_t games = 0;
  std::uint64_t self_play_games = 0;
  std::optional<int> cutoff;   ///< Of the games that it learned from, where the field stalls.
  std::string step;            ///< What the cutoff counts.
  std::vector<Match> matches;  ///< The first is the one that all the rest is about.
  std::vector<Checkpoint> curve;
  std::vector<Habit> habits;
  Estimate win_rate_with_named{};
};

/// Names those that are worth a line each. False if there are none.
bool name_the_best(std::vector<Habit>& habits, double gain);

/// Puts the findings before what the answer already says.
void add_findings(Answer& answer, const Findings& findings);

void add_learning_curve(Answer& answer, const Findings& findings);

}  // namespace popsim
