// Finds the best of many changes to a variant, playing few games of the hopeless ones.
#pragma once

#include <set>
#include <tuple>

#include "analysis/studies/common/goal.h"
#include "analysis/studies/common/study.h"

namespace popsim {

/// One thing that a candidate asks of the table, which can be left out by itself.
struct Change {
  std::vector<Assignment> made;
  std::vector<Assignment> left_out{};  ///< What is set in its place. If that is the same, nothing changes.
  double size = 1;                     ///< Of candidates that do equally well, the smallest is chosen.
};

[[nodiscard]] inline double size_of(std::span<const Change> changes) {
  double size = 0;
  for (const Change& change : changes) size += change.size;
  return size;
}

[[nodiscard]] inline double minutes_of(const Trial& trial) {
  return estimate(trial.tally, common_metric(trial, Figure::seconds)).value;
}

struct Candidate {
  enum class Status : std::uint8_t {
    best,
    nearest,
    runner_up,
    not_confirmed,  ///< It met the goals in the search, but not on a fresh seed.
    undecided,
    failed,
    dropped,    ///< It was surely beaten before the last stage.
    set_aside,  ///< It was dropped for lack of room, without being surely beaten.
    stalls,
  };

  std::vector<Change> changes;
  std::size_t kind = 0;  ///< Candidates of one kind vary one idea, so only the best of them is confirmed.
  Status status = Status::dropped;
};

/// How a search spends its games.
struct Pace {
  std::uint64_t first_stage = 2048;
  std::size_t least_room = 40;  ///< For those that are not surely beaten, from one stage to the next.
};

struct SearchSpace {
  Variant baseline;
  std::uint64_t games = 0;     ///< Those of a candidate that is never dropped.
  double minutes = undefined;  ///< Of the baseline's games, unless they stall.
  double ties = undefined;     ///< The baseline's rate, in a search that must not bring more unasked.
  Pace pace{};
  std::vector<Candidate> candidates{};
  std::vector<Trial> trials{};  ///< One for each candidate. It may come with some of its games played.
};

struct Recommendation {
  Variant variant;
  std::vector<Change> changes;  ///< Those from the baseline.
  Trial fresh;                  ///< The variant on a fresh seed.
};

struct SearchResult {
  std::vector<std::size_t> ranking;         ///< Every candidate's position, best first.
  std::unique_ptr<Recommendation> offer{};  ///< The best that meets the goals, or else the nearest.
  bool is_met = false;
};

/// How a candidate does, in the games that it has played so far.
struct Assessment {
  Judgment judgment{};
  Estimate limits{0, 0, 0};      ///< How far it is from meeting them.
  Estimate targets{0, 0, 0};     ///< The same, for the targets.
  std::vector<double> misses{};  ///< Of each goal.
  double change = 0;             ///< How much it alters the game.
  bool is_played_out = false;
  bool stalls = false;
};

/// How an elimination plays and judges its candidates, which it names by their positions.
struct Elimination {
  std::vector<std::uint64_t> stages;  ///< The games after which it looks at the results.
  std::size_t goals = 1;
  std::size_t least_room = 0;  ///< As in a Pace.
  std::function<void(std::span<const std::size_t> field, std::uint64_t games)> play{};
  std::function<Assessment(std::size_t candidate, double confidence)> assess{};
};

/// What a change of the game's length adds to a candidate's size. A small step in a setting can make another
/// game, as a time limit of one minute does. So each halving or doubling counts as a whole change, but for
/// the first tenth, which no one notices.
[[nodiscard]] double size_of_change_in_length(double minutes, double usual_minutes);

/// How far a figure is from a goal, counted against `scale`, with the least and the most that it could be.
[[nodiscard]] Estimate miss_of(const Goal& goal, const Estimate& found, double scale);
/// A share's miss counts against a quarter, and any other figure's against the goal's own size.
[[nodiscard]] double scale_of(const Goal& goal, const Measure& measure);

/// How far a trial is from some goals, summed, with the least and the most that it could really be.
[[nodiscard]] Estimate shortfall(const Trial& trial, std::span<const Goal> goals, bool of_targets,
                                 double confidence = usual_confidence);

/// The worst of the judgments on each goal.
[[nodiscard]] Judgment judge_all(std::span<const Goal> goals, const Trial& trial,
                                 double confidence = usual_confidence);

/// The games after which a search looks at its results: each four times the last, and then all.
[[nodiscard]] std::vector<std::uint64_t> stages_up_to(std::uint64_t games, const Pace& pace = {});

/// The most games that an elimination among this many candidates plays.
[[nodiscard]] double elimination_budget(std::size_t candidates, std::uint64_t games, const Pace& pace = {});

/// The elimination of a space's trials, in stages of four times as many games. `play` brings the trials up to
/// their targets. The space and the goals must outlive it.
[[nodiscard]] Elimination elimination_of(SearchSpace& space, std::span<const Goal> goals,
                                         std::function<void()> play);

/// After each stage it drops the candidates that are surely beaten, and all but the most promising if too
/// many are left. It sets each one's status, and returns every position, best first: limits come before
/// targets, and among equals the one that alters the game least.
[[nodiscard]] std::vector<std::size_t> eliminate(std::span<Candidate> candidates,
                                                 const Elimination& elimination);

/// The variant on a seed that no search has seen, and another for each number.
[[nodiscard]] Variant on_fresh_seed(const Variant& variant, int number);

/// Throws InputError if they don't fit together.
[[nodiscard]] Variant with_changes(const Variant& baseline, const std::vector<Change>& changes);

/// Whether the variant has the metric of each goal.
[[nodiscard]] bool can_measure(std::span<const Goal> goals, const Trial& trial);

/// Makes these changes to the baseline. Then it leaves out the least useful, one by one, until leaving out
/// any other is measurably worse for the goals, in the same games. Those are on a fresh seed, since the
/// winner of a noisy search flatters itself. A change that does nothing stays at most 5% of the time. `play`
/// brings a trial up to its target. The recommendation may have games left to play.
[[nodiscard]] Recommendation ablate(const Variant& baseline, std::vector<Change> changes,
                                    std::span<const Goal> goals, int attempt,
                                    const std::function<void(Trial&)>& play);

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
