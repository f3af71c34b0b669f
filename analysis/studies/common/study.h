#pragma once

#include <functional>

#include "analysis/studies/common/cost.h"
#include "analysis/studies/common/request.h"
#include "analysis/studies/common/results.h"

namespace popsim {

// A command's wording includes its study's header. With only these names, neither can do the other's job.
struct RunnerOptions;
struct Answer;
struct Preface;
struct Schema;
using Schemas = std::vector<const Schema*>;

/// Should the best of a search fail on a fresh seed, the next few get their chance.
inline constexpr int max_attempts = 3;

/// Where a saved tally belongs.
struct TallyPlace {
  std::size_t trial = 0;
  int attempt = 0;  ///< 0 for the trial's own seed, and from 1 for the fresh ones that confirm a search.
};

/// How a study's slow tables share its time, where the user gives no number of games.
struct GamesBudget {
  /// Of the trial at a position. The trials of a group are set against each other, so they play equally many.
  std::function<std::size_t(std::size_t)> group_of = [](std::size_t) { return 0; };
  std::uint64_t fewest = 20'000;  ///< Enough to tell a small gap in win rates from a large one.
  std::function<TableCost(const Variant&)> cost_of = TableCost::of;  ///< With all that is done for a game.
  double spent = 0;  ///< Of usual_core_seconds, on other work than the trials.
};

/// Some tables that play fewer games than the command's usual number.
struct FewerGames {
  std::size_t tables = 0;
  std::uint64_t games = 0;
  std::uint64_t usual = 0;
  bool are_slow = true;  ///< Or else they are auxiliary, and many.
};

/// A request, checked: what must be played. Each command's study adds `Result run(Runner&)`, which plays
/// every game and returns numbers. The result may point into the study.
class Study {
 public:
  using VisitTally = std::function<void(TallyPlace, const Tally&)>;

  /// With no trials yet.
  Study(StudyRequest asked, Experiment loaded) : request(std::move(asked)), experiment(std::move(loaded)) {}
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;
  virtual ~Study() = default;

  /// The most games that are left.
  [[nodiscard]] virtual double games_left() const;
  /// Whether it decides as it goes what to play, and so may stop short of those.
  [[nodiscard]] virtual bool searches() const { return false; }
  /// For an estimate of the time: does a little of any work besides the trials, and returns what share
  /// of it that was.
  [[nodiscard]] virtual double sample_further_work(const RunnerOptions&) const { return 1; }

  /// All that a resumed run needs, so as to play nothing twice.
  virtual void save(const VisitTally& visit) const;
  virtual void restore(TallyPlace place, Tally tally);

  /// The digest of each film list and script.
  [[nodiscard]] std::map<std::string, std::string> inputs() const;
  /// Whether fitted players are also played at each draw of their posterior sample.
  [[nodiscard]] bool has_forecast() const;

  StudyRequest request;
  Experiment experiment;  ///< Its variants are those that run.toml holds.
  std::vector<Trial> trials;
  Value::Map derived_options;          ///< What run.toml must hold besides the request, to repeat it.
  std::vector<std::string> own_files;  ///< Those that it may write, other than CSV files.
  bool is_resumable = true;
  std::vector<FewerGames> fewer_games;
  /// What each game that is left costs on average, as a multiple of a game of a trial.
  double effort = 1;

 protected:
  /// Gives the slow ones among the planned trials as many games as fit the budget. Throws InputError.
  void budget_games(const GamesBudget& budget = {});
  /// Plays what is left of the trials: to their games, or their precision, or until all is decided.
  void play_planned(Runner& runner);
  /// Checks these trials, which have been played: see Results.
  [[nodiscard]] Results results_of(std::span<const Trial> played, Runner& runner) const;

  /// Whether the verdicts that the answer leads with are settled. By default only requirements count.
  [[nodiscard]] virtual bool has_settled_headlines() const { return true; }

  bool forecasts_ = false;  ///< Whether it gives fitted players' ranges even if no requirement needs them.
  bool seats_its_own_players_ = false;  ///< Then no other strategy is suggested.
  /// The last reported trials, which the user didn't ask for. Requirements don't apply to them.
  std::size_t added_variants_ = 0;

 private:
  [[nodiscard]] std::vector<RequirementCheck> check_requirements(std::span<const Trial> played,
                                                                 const PosteriorForecast& forecast) const;
  [[nodiscard]] bool is_decided(const PosteriorForecast& forecast) const;
};

}  // namespace popsim
