#pragma once

#include <tuple>

#include "analysis/studies/balance/elimination.h"
#include "analysis/studies/common/studies.h"

namespace popsim {

/// The search for settings that meet some goals. It has a trial for each candidate. It strips the best of
/// idle changes, and plays what is left on a fresh seed.
class BalanceSearch final : public ConcludingStudy {
 public:
  /// Throws InputError if a goal doesn't fit a candidate.
  BalanceSearch(Experiment start, SearchSpace searched, std::vector<Goal> aims);

  void play(Runner& runner) override;
  [[nodiscard]] double games_left() const override;
  [[nodiscard]] bool searches() const override { return true; }
  void save(const VisitTally& visit) const override;
  void restore(TallyPlace place, Tally tally) override;

  /// The trial that the search has for a variant, or null.
  [[nodiscard]] const Trial* trial_of(const Variant& variant) const;

  SearchSpace space;
  std::vector<Goal> goals;

  // What play finds. Each number is a candidate's position.
  Elimination elimination;
  std::vector<std::size_t> unconfirmed;
  std::vector<Recommendation> choice;  ///< One: the best, or else the nearest.
  bool is_met = false;
  std::optional<Trial> before;  ///< The baseline, if the choice differs from it and can be set against it.

 protected:
  [[nodiscard]] std::span<const Trial> results() const override { return {&choice.front().fresh, 1}; }

 private:
  /// A tally's candidate, attempt and games.
  using Milestone = std::tuple<std::size_t, int, std::uint64_t>;

  void play_stage(Runner& runner);
  void play_fresh(Trial& trial, int attempt, const std::function<void(std::span<Trial>)>& play_on);
  void play_baseline(Runner& runner);
  void catch_up(TallyPlace place, Trial& trial) const;
  void keep(TallyPlace place, const Tally& tally);

  /// Who is dropped depends on the tallies at the end of each stage, so a resumed run needs all of those.
  std::map<Milestone, Tally> milestones_;
  std::set<Milestone> passed_;  ///< Those that this search came through.
  std::optional<std::pair<TallyPlace, Trial>> confirming_;
};

}  // namespace popsim
