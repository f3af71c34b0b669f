#pragma once

#include "analysis/answer/table.h"
#include "analysis/studies/common/difference.h"

namespace popsim {

/// What the strongest strategy wins beyond a fair share, alone among ordinary players and among the simplest.
inline constexpr const char* skill_edge = "skill_edge";
inline constexpr const char* skill_premium = "skill_premium";

/// How one variant differs from its baseline, and which of that is worth saying.
struct Contrast {
  const Trial* trial = nullptr;
  const Trial* baseline = nullptr;
  RunSettings shared;  ///< Only a player whose name is the same in the baseline has one here.
  std::vector<Difference> differences{};
  std::vector<std::string> shown{};  ///< The names of the measures that the user asked for.
  std::string group{};               ///< The phrase that it shares with its baseline, if they are of a group.

  /// With no differences yet.
  Contrast(const Trial& variant, const Trial& base);

  /// Null if there is none of that name.
  [[nodiscard]] const Difference* find(const std::string& name) const;

  /// The clear differences that are news, the largest first. Of several that say the same, only one.
  [[nodiscard]] std::vector<Difference> news() const;

  /// The clear differences that the sentences and the overview may speak of.
  [[nodiscard]] std::vector<Difference> changes() const;

  /// Whether every game went as in the baseline, whatever a rule counted on the way.
  [[nodiscard]] bool is_identical() const;
  [[nodiscard]] bool stalls() const { return is_stalled(trial->tally) || is_stalled(baseline->tally); }

  /// Whether all is settled that the sentences speak of, or would if it had changed.
  [[nodiscard]] bool is_settled() const;

  /// The variant, and the baseline, in the words that the other lacks.
  [[nodiscard]] std::string own_words() const;
  [[nodiscard]] std::string baseline_words() const;

  /// A few sentences. They always give the minutes, and the win rate of whoever was changed.
  [[nodiscard]] std::string describe() const;

  [[nodiscard]] Table overview(std::size_t most_news) const;
};

/// Whether one change has the same effect in each group. `grouping` is the label of what the groups differ
/// in.
[[nodiscard]] std::string describe_groups(const std::vector<Contrast>& groups, const std::string& grouping);

}  // namespace popsim
