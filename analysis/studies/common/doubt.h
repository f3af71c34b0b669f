#pragma once

// Intervals that hold the doubt about the players, from playing a variant at each table of its cloud.

#include <span>
#include <vector>

#include "analysis/answer/answer.h"
#include "analysis/experiment/cloud.h"
#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/requirements.h"

namespace popsim {

/// The variant's games are shared among the tables, but none gets fewer than 1,000 unless all together have
/// fewer.
[[nodiscard]] std::int64_t games_a_table(std::uint64_t games, std::size_t tables);

/// A trial for each table of the cloud. Each has a seed of its own, which is the same for every variant.
/// Throws InputError if the variant can't be played at one.
[[nodiscard]] std::vector<Trial> trials_in(const Cloud& cloud, const Variant& variant, std::int64_t games);

[[nodiscard]] std::vector<double> values_of(const Measure& measure, std::span<const Trial> trials);

/// "12% to 31%", or "under 1%".
[[nodiscard]] std::string range_in_words(const Estimate& rate);

/// The win rates of some trials' players, and the requirements, at each table of their clouds.
class Doubt {
 public:
  /// Plays nothing for a trial that has no cloud, or that stalls.
  static Doubt about(std::span<const Trial> results, std::span<const Goal> requirements, Runner& runner);

  /// Judges by the whole range if the trial has one, and else by its own games.
  [[nodiscard]] RequirementCheck check(const Goal& requirement, const Trial& trial) const;

  /// Adds the table `forecast` and what it means, to the lid too. The trials must still be there.
  void add_to(Answer& answer) const;

 private:
  struct AtTables {
    const Trial* trial = nullptr;
    std::vector<std::vector<double>> win_rates{};  ///< By player, then by table.
  };

  /// What the variant changes for a player at each table, if it has a baseline that met the same luck.
  [[nodiscard]] Estimate change_in(const AtTables& variant, std::size_t player) const;
  void add_to_lid(Lid& lid, Answer& answer) const;

  std::vector<AtTables> variants_;
  std::map<std::pair<const Goal*, const Trial*>, RequirementCheck> checks_;
  std::vector<std::string> warnings_;
};

}  // namespace popsim
