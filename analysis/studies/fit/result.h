#pragma once

#include "analysis/experiment/cloud.h"
#include "analysis/sheets/sheet.h"
#include "analysis/statistics/intervals.h"
#include "analysis/studies/fit/unknowns.h"

namespace popsim {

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

/// A figure of the real sheet, beside that of each sheet which the posterior's draws play.
struct SheetFigure {
  enum class Kind : std::uint8_t { score_mean, wins, score_sd, highest, lowest, lowest_top };

  Kind kind;
  std::optional<Player> owner;
  double real;
  Estimate simulated{};
  double least = 0;
  double most = 0;

  [[nodiscard]] bool fits() const { return real > least - 1e-9 && real < most + 1e-9; }
};

/// The share of a player's games with each score or less.
struct ScoreShares {
  Player player;
  std::vector<int> scores;
  std::vector<double> real;
  std::vector<double> simulated;
};

/// A posterior predictive check.
struct SheetCheck {
  std::size_t sheets = 0;
  std::vector<SheetFigure> figures{};
  std::vector<ScoreShares> shares{};
};

struct FitResult {
  const Variant* start = nullptr;
  const ScoreSheet* sheet = nullptr;
  std::span<const Unknown> unknowns;
  bool has_handicaps = false;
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

}  // namespace popsim
