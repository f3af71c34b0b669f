// Plans of handicaps, and the one walk through them, which both evens a table and adjusts it.
#pragma once

#include "analysis/studies/common/search.h"

namespace popsim {

/// For each kind of handicap and then each group, by how many steps its game is made easier than at the
/// start.
using Plan = std::vector<int>;

/// The plans for one table. `rules` are changes that each plan has too.
class Plans {
 public:
  /// Which way a group's handicap should go from a plan: 1 for an easier game, -1 for a harder one, or 0.
  using Steer = std::function<int(const Plan& plan, std::size_t group)>;

  explicit Plans(const Variant& start, std::vector<Assignment> rules = {});
  Plans(const Plans&) = delete;
  Plans& operator=(const Plans&) = delete;

  /// Players who get the same handicaps: a team, or else those who differ in nothing but their names.
  [[nodiscard]] const std::vector<std::vector<int>>& groups() const { return groups_; }
  [[nodiscard]] std::size_t kind_count() const { return kinds_.size(); }
  [[nodiscard]] Plan none() const {
    Plan plan(kinds_.size() * groups_.size());
    return plan;
  }
  /// The position of a group's handicap in a plan.
  [[nodiscard]] std::size_t entry(std::size_t kind, std::size_t group) const {
    return kind * groups_.size() + group;
  }
  /// That of the group's first player, at the start.
  [[nodiscard]] const Setting& setting(std::size_t kind, std::size_t group) const {
    return *kinds_[kind][groups_[group].front()];
  }

  /// A bit for each kind that a plan changes.
  [[nodiscard]] unsigned kinds_in(const Plan& plan) const;
  /// How many rules and handicaps the table must remember.
  [[nodiscard]] int to_remember(const Plan& plan) const;
  [[nodiscard]] std::vector<Change> changes_in(const Plan& plan) const;
  /// It keeps the games that are played of it. Null if a handicap is out of its range, or doesn't fit the
  /// other settings.
  Trial* trial_of(const Plan& plan);

  /// Moves every group's handicap of one kind at once, by a stride that doubles until it overshoots, and
  /// halves at each turn after that. It steers only from plans that have a trial, and returns the last.
  Plan walk(Plan plan, std::size_t kind, const Steer& steer);

 private:
  /// The setting of a plan's entry, for one of its group, and the value that it gets.
  [[nodiscard]] std::pair<const Setting*, std::int64_t> setting_at(const Plan& plan, std::size_t at,
                                                                   int player) const;

  const Variant& start_;
  std::vector<Assignment> rules_;
  ResolvedSettings resolved_;
  std::vector<std::vector<int>> groups_;
  std::vector<std::vector<const Setting*>> kinds_;  ///< Each handicap's setting, for each player.
  std::map<Plan, std::optional<Trial>> trials_;
};

}  // namespace popsim
