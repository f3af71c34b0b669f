#pragma once

#include <functional>
#include <memory>

#include "analysis/studies/answer.h"
#include "analysis/studies/doubt.h"
#include "analysis/studies/request.h"
#include "analysis/studies/rule_use.h"
#include "analysis/studies/stalls.h"

namespace popsim {

/// Should the best of a search fail on a fresh seed, the next few get their chance.
inline constexpr int max_attempts = 3;

/// Where a saved tally belongs.
struct TallyPlace {
  std::size_t trial = 0;
  int attempt = 0;  ///< 0 for the trial's own seed, and from 1 for the fresh ones that confirm a search.
};

/// A request, checked: what must be played, and what to make of that.
class Study {
 public:
  using Conclude = std::function<Answer(std::span<const Trial>)>;
  using VisitTally = std::function<void(TallyPlace, const Tally&)>;

  /// With no trials yet.
  Study(Experiment loaded, Conclude conclusion)
      : experiment(std::move(loaded)), conclude(std::move(conclusion)) {}
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;
  virtual ~Study() = default;

  /// Plays what is left to play.
  virtual void play(Runner& runner);
  /// After that, plays what every answer is checked by: fitted players at each table of their cloud, each
  /// house rule's twins, and the search for what makes games stall.
  void play_checks(Runner& runner);
  [[nodiscard]] bool has_doubt() const;

  /// Its tables are written from the trials, so the study must outlive it.
  [[nodiscard]] Answer answer() const;

  /// The most games that are left.
  [[nodiscard]] virtual double games_left() const;
  /// Whether it decides as it goes what to play, and so may stop short of those.
  [[nodiscard]] virtual bool searches() const { return false; }
  /// For an estimate of the time: does a little of any work besides the trials, and returns what share
  /// of it that was.
  [[nodiscard]] virtual double sample_further_work(const RunnerOptions&) const { return 1; }

  /// What an interruption leaves that is worth publishing, for a study that can't resume.
  [[nodiscard]] virtual std::optional<Answer> salvage() const { return std::nullopt; }

  [[nodiscard]] virtual bool can_resume() const;
  /// All that a resumed run needs, so as to play nothing twice.
  virtual void save(const VisitTally& visit) const;
  virtual void restore(TallyPlace place, Tally tally);

  /// The table `study` of its run.toml.
  [[nodiscard]] Value options() const;

  /// The digest of each film list and script.
  [[nodiscard]] std::map<std::string, std::string> inputs() const;

  StudyRequest request;   ///< With what a record left open filled in.
  Experiment experiment;  ///< Its variants are those that run.toml holds.
  std::vector<Trial> trials;
  Conclude conclude;
  /// Whether the verdicts that the answer leads with are settled. Without it, only requirements count.
  std::function<bool(std::span<const Trial>)> has_settled_headlines;
  Value::Map derived_options;  ///< What run.toml must hold besides the request, to repeat it.
  /// Whether `conclude` draws no finding from a trial that stalls. If not, a stall withholds them all.
  bool leaves_out_stalls = false;

 protected:
  /// Those that the answer is drawn from.
  [[nodiscard]] virtual std::span<const Trial> results() const { return trials; }

 private:
  [[nodiscard]] bool is_decided() const;
  [[nodiscard]] std::vector<RequirementCheck> requirement_checks() const;

  Doubt doubt_;
  std::vector<Stall> stalls_;
  std::vector<RuleUse> rule_uses_;
  std::optional<std::string> testing_strategy_;  ///< One that would use what these games left untested.
};

/// The text of a study's run.toml. Throws InputError.
[[nodiscard]] std::string record_of(const Study& study, bool mixes_engines = false);

/// What is known of a kind of study before any is made.
struct StudyInfo {
  StudyKind kind;
  const char* name;
  std::unique_ptr<Study> (*make)(const Catalog&, const StudyRequest&);
  std::vector<std::string> files{};  ///< Its own, besides those of every study that plays.
  bool is_resumable = false;
  bool plays = is_resumable;
};

[[nodiscard]] std::span<const StudyInfo> all_studies();
[[nodiscard]] const StudyInfo& info_of(StudyKind kind);

/// Throws InputError.
[[nodiscard]] std::unique_ptr<Study> make_study(const Catalog& catalog, StudyRequest request);

}  // namespace popsim
