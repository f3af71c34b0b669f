#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/run/workload.h"

namespace popsim {

/// Something that can be estimated from a tally: a metric, or a player's or a seat's statistic.
struct Measure {
  enum class Kind : std::uint8_t { rate, mean, ratio, percentile, spread, seat_gap, unfairness };
  enum class Topic : std::uint8_t { game, table_wins, win_rate, score, rule_use, count, breakdown, skill };
  /// Whom a win rate or a score belongs to.
  enum class Owner : std::uint8_t { no_one, player, seat, team };

  std::string name;
  Kind kind = Kind::mean;
  Figure figure{};
  std::string help{};
  double unit = 1;      ///< The figure counts in these parts of the measure.
  double quantile = 0;  ///< Of a percentile.
  Figure per{};         ///< Of a ratio.
  Topic topic = Topic::game;
  Owner owner = Owner::no_one;
  int number = 0;         ///< Of that player or seat, from 0. Of unfairness, how many sides there are.
  double fair_share = 0;  ///< Of unfairness.
  std::string label{};    ///< In the table's words. One in the singular has its article, or else an owner.
  bool is_plural = true;

  /// Whether it is the plain mean or rate of this figure.
  [[nodiscard]] bool is(Figure other) const {
    return figure == other && (kind == Kind::mean || kind == Kind::rate);
  }

  [[nodiscard]] bool is_players_win_rate() const {
    return topic == Topic::win_rate && owner == Owner::player;
  }

  [[nodiscard]] bool is_table_win_rate() const { return topic == Topic::table_wins; }

  /// Whether only a game that someone wins can count toward it.
  [[nodiscard]] bool needs_a_winner() const {
    return topic == Topic::win_rate || is(Figure::tie) || is(Figure::comeback);
  }

  /// Whether it lies between 0 and 1, and reads best as a percentage.
  [[nodiscard]] bool is_share() const {
    return kind == Kind::rate || kind == Kind::seat_gap || kind == Kind::unfairness ||
           figure == Figure::decided_at;
  }
};

/// The metrics that all games have, then those of the game, its house rules and its teams.
[[nodiscard]] std::vector<Measure> metrics_of(const Workload& workload);

/// The mean or the rate of a figure that all games have.
[[nodiscard]] Measure common_metric(const Workload& workload, Figure figure);

/// The metric at this position of RunSettings::metrics.
[[nodiscard]] Measure own_metric(const Workload& workload, int position);

/// The metrics that the scripts declare.
[[nodiscard]] std::vector<Measure> script_metrics_of(const Workload& workload);

/// win_rate, score_mean, score_sd and the score's percentiles, each named after the prefix.
[[nodiscard]] std::vector<Measure> statistics_of(const std::string& prefix, Figure shares, Figure score);

[[nodiscard]] Measure win_rate_of(Player player, const Figures& figures);
[[nodiscard]] Measure win_rate_of(Seat seat, const Figures& figures);

/// Every metric, then each player's and each seat's win rate and mean score.
[[nodiscard]] std::vector<Measure> measures_of(const Workload& workload);

/// Finds a metric, or one such as players.Mia.win_rate. Throws InputError, with the nearest name.
[[nodiscard]] Measure find_measure(const Workload& workload, std::string_view name,
                                   const Origin& origin = {});

/// How far the win rate that is furthest from a fair share is from it.
[[nodiscard]] Measure unfairness_of(const Workload& workload);

/// A measure in a sentence: "ties", "the winning margin", "Mia's win rate".
[[nodiscard]] std::string label_of(const Measure& measure, const RunSettings& run);

/// A measure's name with the player's in it: "players.Mia.win_rate".
[[nodiscard]] std::string friendly_name(const Measure& measure, const RunSettings& run);

/// The share of games that all win together. None unless the games are cooperative.
[[nodiscard]] std::optional<Measure> table_win_rate_of(const Workload& workload);

/// Whether a measure means nothing in these games, so that an answer must not speak of it: rivalry where all
/// win together, the table's wins where they don't, and how close games are where the scores don't decide
/// them.
[[nodiscard]] bool is_moot(const Measure& measure, const Workload& workload);

/// The share of games that a rule finishes with no winner, where the players compete.
[[nodiscard]] double share_won_by_no_one(const Workload& workload);

/// What each player or team would win if all were equal, and no game stalled.
[[nodiscard]] inline double fair_share(const Workload& workload) {
  return (1 - share_won_by_no_one(workload)) / workload.run_settings().team_count();
}

}  // namespace popsim
