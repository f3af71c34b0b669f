#pragma once

#include "analysis/studies/common/difference.h"

namespace popsim {

/// What the strongest strategy wins beyond a fair share, alone among ordinary players and among the simplest.
inline constexpr const char* skill_edge = "skill_edge";
inline constexpr const char* skill_premium = "skill_premium";

/// How one variant differs from its baseline, and which of that is worth saying.
struct Contrast {
  const Trial* trial = nullptr;
  const Trial* baseline = nullptr;
  std::vector<Difference> differences;
  Difference closeness;  ///< In the relative margin, which no file holds.
  Difference scores;     ///< In the mean score of all players, which none holds either.
  /// If either is cooperative. Where only one is, the other's value is undefined, and no file holds it.
  std::optional<Difference> table_wins;
  std::vector<std::string> shown;  ///< The names of the measures that the user asked for.
  std::vector<std::string>
      unusual_moves;  ///< The names of the counts that the game's usual players leave at 0.

  Contrast(const Trial& variant, const Trial& base, std::span<const Measure> measures,
           const Tolerances& tolerances, double confidence);

  /// Null if there is none of that name.
  [[nodiscard]] const Difference* find(const std::string& name) const;

  /// Whether a measure means nothing in one of the two.
  [[nodiscard]] bool is_moot(const Measure& measure) const {
    return !measure.is_table_win_rate() &&
           (popsim::is_moot(measure, *trial) || popsim::is_moot(measure, *baseline));
  }

  /// Whether a difference is moot, or only arithmetic: other units, another fair share, fewer games won, or a
  /// margin that has moved with the scores.
  [[nodiscard]] bool is_misleading(const Difference& difference) const;

  /// The clear differences that are news, the most important first. Of several that say the same, only one.
  [[nodiscard]] std::vector<Difference> news() const;

  /// What an answer says, in order: the table's win rate, what the user asked for, the win rate of whoever
  /// was changed, the news until there are `most_news` in all, and always who gains and the minutes.
  [[nodiscard]] std::vector<Difference> told(std::size_t most_news) const;

  /// The rows of a small table: what is told, and even where they stay the same, the ties, the unusual moves
  /// that these players make, and skill.
  [[nodiscard]] std::vector<Difference> overview() const;

  /// Whether every game went as in the baseline, whatever a rule counted on the way.
  [[nodiscard]] bool is_identical() const;
  [[nodiscard]] bool stalls() const { return is_stalled(trial->tally) || is_stalled(baseline->tally); }

  /// Whether all is settled that the sentences speak of, or would if it had changed.
  [[nodiscard]] bool is_settled() const;
};

}  // namespace popsim
