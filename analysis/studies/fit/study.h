#pragma once

#include "analysis/experiment/cloud.h"
#include "analysis/studies/common/real_games.h"
#include "analysis/studies/common/study.h"
#include "analysis/studies/fit/sheet_model.h"

namespace popsim {

struct FitRequest : StudyRequest {
  SheetRequest sheet{};
  std::optional<Value> ladder{};
  Value::List freed{};  ///< Settings to fit besides the traits, each as KEY or KEY=LOW..HIGH.
  std::optional<std::int64_t> sample{};

  static FitRequest read(OptionReader& options) {
    return {{ExperimentRequest::read(
                options,
                {.games = "games for the forecast (default 1M)", .has_precision = false, .has_axes = false})},
            read_sheet_options(options),
            read_ladder_option(options),
            options.texts("free", "KEY[=LOW..HIGH]",
                          "fit this assumed setting too, or give a trait another range", Recorded::added_to),
            options.count("sample", 400, max_variants,
                          "sets of traits to try (default 1000 to 4000, by the players and the lineups)",
                          Recorded::yes)};
  }
};

/// The mean of some draws and the range of 95% of them, in the prior and in the posterior.
struct Narrowing {
  Estimate before;
  Estimate after;
};

struct FittedPlayer {
  Narrowing win_rate;  ///< With everyone playing.
  std::ptrdiff_t games = 0;
  SetOf<Player> behind{};      ///< Those who win more at all but a fortieth of the posterior's draws.
  SetOf<Player> was_behind{};  ///< The same in the prior.
  std::vector<const Unknown*> telling_traits{};  ///< Those that move the win rate.
};

struct FitResult {
  const Variant* start = nullptr;
  const ScoreSheet* sheet = nullptr;
  std::span<const Unknown> unknowns;
  bool has_handicaps = false;  ///< Of the experiment.
  PosteriorSample posterior{};
  Value fitted_settings{};
  std::vector<FittedPlayer> players{};
  std::vector<Narrowing> traits{};  ///< By unknown.
  SheetCheck check{};
  std::map<int, double> widths{};  ///< The mean width of the win rates' ranges, after so many more games.
  std::ptrdiff_t stalls = 0;       ///< The draws at which too many games are unfinished.
  double share_used = 1;           ///< Of the sheet: the likelihood's exponent.
  bool lacks_tries = false;        ///< Whether more tries would raise that share.
};

/// Finds the sets of player traits that could have produced a score sheet. Each such set is a draw.
class FitStudy final : public Study {
 public:
  using Request = FitRequest;

  FitStudy(const Catalog& catalog, const Request& asked);
  FitResult run(Runner& runner);

  [[nodiscard]] double games_left() const override;
  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override;

 private:
  std::optional<Ladder> ladder_;
  SheetModel model_;
  double sheets_ = 0;  ///< How many times the sheet's games a try plays.
  std::size_t tries_ = 0;
};

[[nodiscard]] Answer describe(const FitResult& result);
[[nodiscard]] Schemas fit_schemas();

}  // namespace popsim
