#pragma once

#include <set>
#include <tuple>

#include "analysis/studies/common/search_space.h"
#include "analysis/studies/common/study.h"

namespace popsim {

/// A study that searches a space of changes for those that meet some goals. Its `trials` are the
/// variants whose games a checkpoint keeps, and a resumed run plays any others again.
class SearchStudy : public Study {
 public:
  using Study::Study;

  [[nodiscard]] bool searches() const override { return true; }
  void save(const VisitTally& visit) const override;
  void restore(TallyPlace place, Tally tally) override;

 protected:
  /// Eliminates candidates in stages, on paired games. Then it strips the best of their idle changes, and
  /// confirms what is left on a fresh seed. It sets each candidate's status, and the tallies of `trials`.
  [[nodiscard]] SearchResult search(Runner& runner, SearchSpace& space, std::span<const Goal> goals);

  /// Plays all of a trial's games, or enough for its precision.
  void play_out(Runner& runner, Trial& trial, int attempt);

  /// Forgets the restored tallies that this run had no use for, so its checkpoint is that of an unbroken run.
  void forget_unused_tallies();

 private:
  /// A tally's trial, attempt and games.
  using Milestone = std::tuple<std::size_t, int, std::uint64_t>;

  /// Plays on from the furthest milestones that are not beyond the trials' targets.
  void resume(Runner& runner, std::span<Trial> some, int attempt, void (*play)(Runner&, std::span<Trial>));
  void keep_tallies();

  /// Who is dropped depends on the tallies at the end of each stage, so a resumed run needs all of those.
  std::map<Milestone, Tally> milestones_;
  std::set<Milestone> passed_;                 ///< The milestones that this run came through.
  std::map<std::string, std::size_t> places_;  ///< The position in `trials` of each variant's name.
  std::vector<std::pair<TallyPlace, const Tally*>> playing_;
};

}  // namespace popsim
