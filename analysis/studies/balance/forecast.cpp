#include "analysis/studies/balance/forecast.h"

#include <cmath>
#include <functional>

namespace popsim {
namespace {

Estimate mean_over_tables(std::span<const SeasonOdds> tables, const auto& figure) {
  const auto count = static_cast<double>(tables.size());
  double mean = 0;
  double squares = 0;
  for (const SeasonOdds& odds : tables) mean += std::invoke(figure, odds) / count;
  for (const SeasonOdds& odds : tables) squares += std::pow(std::invoke(figure, odds) - mean, 2);
  return tables.empty()
             ? Estimate{}
             : student_interval(mean, std::sqrt(squares / count / (count - 1)), count - 1, usual_confidence);
}

/// `group` has one player of each of some sides that are alike.
SeasonForecast::Wins wins_in_a_season(std::span<const SeasonOdds> tables, SetOf<Player> group) {
  SeasonForecast::Wins wins{
      mean_over_tables(tables, [&](const SeasonOdds& odds) { return mean_of(odds.shares, group); })};
  double at_most = 0;
  for (int count = 0; count < Ladder::season; ++count) {
    for (const SeasonOdds& odds : tables) {
      for (const Player side : group)
        at_most += odds.wins[side][count] / group.size() / static_cast<double>(tables.size());
    }
    wins.fewest += static_cast<int>(at_most <= 0.05);
    wins.most += static_cast<int>(at_most < 0.95);
  }
  return wins;
}

}  // namespace

SeasonForecast forecast_from(const TestedSeasons& seasons, std::span<const SetOf<Player>> groups,
                             const RunSettings& run) {
  const SetOf<Player> sides = one_of_each_team(everyone_in(run), run);
  SeasonForecast season{.players = std::vector<SeasonForecast::Wins>(run.players.size()),
                        .tables = static_cast<int>(seasons.on_the_ladder.size()),
                        // At a large table, one who never wins is less than 13 points from a fair share.
                        .limit = std::min(0.13, 0.6 / sides.size()),
                        .gap = mean_over_tables(seasons.on_the_ladder, &SeasonOdds::gap),
                        .gap_if_fixed = mean_over_tables(seasons.if_fixed, &SeasonOdds::gap).value,
                        .gap_with_absences = mean_over_tables(seasons.with_absences, &SeasonOdds::gap).value};
  for (const SetOf<Player> group : groups) {
    const SeasonForecast::Wins wins = wins_in_a_season(seasons.on_the_ladder, group & sides);
    for (const Player player : group) season.players[index(player)] = wins;
  }
  return season;
}

}  // namespace popsim
