// A variant and a ladder, told to people who hold the rulebook. Each sentence is read from the settings that
// are played.
#pragma once

#include "analysis/answer/table.h"
#include "analysis/experiment/ladder.h"

namespace popsim {

/// A sentence for each player who has any handicap, or for several who have the same.
[[nodiscard]] std::vector<std::string> handicaps_in_words(const ResolvedSettings& resolved,
                                                          const RunSettings& run);

/// Whether one of a game's own sentences tells this setting in full.
[[nodiscard]] bool is_told_by(const std::vector<TableRule>& rules, const Setting& setting);

/// All that the variant plays otherwise than the rulebook says, besides the handicaps.
[[nodiscard]] std::vector<std::string> changed_rules(const Variant& variant,
                                                     const ResolvedSettings& resolved);

class LadderWords {
 public:
  /// Both must outlive it.
  LadderWords(const Ladder& ladder, const Variant& variant);

  /// Whether the rungs are evenly spaced head starts, so that no one need speak of rungs.
  [[nodiscard]] bool counts_head_starts() const { return points_a_rung_.has_value(); }
  /// What people call so many rungs: the points that they come to, or else their number.
  [[nodiscard]] int mark_of(int rungs) const { return rungs * points_a_rung_.value_or(1); }

  /// "You take 1 tile, then 2, then 3."
  [[nodiscard]] std::string rung(int number) const;
  /// "Zoe, on rung 4, takes 1 tile, then 2, then 3."
  [[nodiscard]] std::string place_of(const std::vector<int>& players, int rung) const;
  /// The same for each rung that anyone is on, the easiest first.
  [[nodiscard]] std::vector<std::string> places(const RungByPlayer& positions) const;
  /// What to do after a game.
  [[nodiscard]] std::vector<std::string> moves() const;
  /// All else that differs from the rulebook, on any rung.
  [[nodiscard]] const std::vector<std::string>& rules() const { return rules_; }

  /// A row for each rung, as rungs_schema declares.
  [[nodiscard]] Table table() const;

 private:
  const Ladder& ladder_;
  const RunSettings& run_;
  std::vector<std::string> deeds_;  ///< By rung.
  std::vector<std::string> rules_;
  std::optional<int> points_a_rung_;
};

extern const Schema rungs_schema;

}  // namespace popsim
