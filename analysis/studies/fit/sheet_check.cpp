// Whether the real sheet is like those that the fitted players play.

#include <cmath>

#include "analysis/studies/fit/sheet_model.h"

namespace popsim {
namespace {

/// What is compared of one sheet.
struct SheetTally {
  SetOf<Player> players{};
  ByPlayer<std::map<int, int>> times_scored{};
  ByPlayer<double> wins{};
  int lowest_top_score = std::numeric_limits<int>::max();

  void add(const ScoredGame& game, const ScoreSheet& sheet, const RunSettings& run);
};

void SheetTally::add(const ScoredGame& game, const ScoreSheet& sheet, const RunSettings& run) {
  players = players | game.players;
  const SetOf<Player> winners = game.has_scores ? sheet.leaders_in(game, run) : game.winners;
  // In whole shares, so that the sum is the same in any order.
  for (const Player player : winners)
    wins[player] += shares_per_win / static_cast<double>(one_of_each_team(winners, run).size());
  if (!game.has_scores) return;
  lowest_top_score = std::min(
      lowest_top_score, (sheet.has_team_scores ? game.scores : team_scores(game, run))[winners.front()]);
  for (const Player player : game.players) ++times_scored[player][game.scores[player]];
}

std::vector<SheetFigure> figures_of(const SheetTally& tally) {
  using Kind = SheetFigure::Kind;
  std::vector<SheetFigure> figures;
  double all_scores = 0;
  double all_points = 0;
  double squares = 0;
  int lowest = std::numeric_limits<int>::max();
  int highest = std::numeric_limits<int>::min();
  for (const Player player : tally.players) {
    figures.push_back({Kind::wins, player, tally.wins[player] / shares_per_win});
    const std::map<int, int>& times_scored = tally.times_scored[player];
    if (times_scored.empty()) continue;
    double games = 0;
    double points = 0;
    for (const auto& [score, times] : times_scored) {
      games += times;
      points += static_cast<double>(score) * times;
    }
    for (const auto& [score, times] : times_scored) squares += times * std::pow(score - points / games, 2);
    all_scores += games;
    all_points += points;
    lowest = std::min(lowest, times_scored.begin()->first);
    highest = std::max(highest, times_scored.rbegin()->first);
    figures.push_back({Kind::score_mean, player, points / games});
  }
  if (all_scores == 0) return figures;
  figures.insert(figures.end(), {{Kind::score_mean, {}, all_points / all_scores},
                                 {Kind::score_sd, {}, std::sqrt(squares / all_scores)},
                                 {Kind::highest, {}, static_cast<double>(highest)},
                                 {Kind::lowest, {}, static_cast<double>(lowest)},
                                 {Kind::lowest_top, {}, static_cast<double>(tally.lowest_top_score)}});
  return figures;
}

ScoreShares shares_of(Player player, const SheetTally& real, std::span<const SheetTally> sheets) {
  std::map<int, std::pair<double, double>> times_scored;  // really, and in simulation
  for (const auto& [score, times] : real.times_scored[player]) times_scored[score].first += times;
  for (const SheetTally& sheet : sheets) {
    for (const auto& [score, times] : sheet.times_scored[player]) times_scored[score].second += times;
  }
  ScoreShares shares{player, {}, {}, {}};
  double real_games = 0;
  double simulated_games = 0;
  for (const auto& [score, times] : times_scored) {
    shares.scores.push_back(score);
    shares.real.push_back(real_games += times.first);
    shares.simulated.push_back(simulated_games += times.second);
  }
  for (double& share : shares.real) share /= real_games;
  for (double& share : shares.simulated) share /= simulated_games;
  return shares;
}

}  // namespace

SheetCheck check_sheet(SheetModel& model, const std::vector<Value::List>& draws, Runner& runner) {
  constexpr std::size_t each = SheetCheck::sheets_a_draw;
  const RunSettings& run = model.start().run_settings();
  std::vector<SheetTally> sheets(draws.size() * each);
  model.for_each_draw(draws, runner, [&](std::size_t draw, const SheetModel::Task& task) {
    for (const Lineup& lineup : model.lineups()) {
      std::size_t next = 0;
      model.play(task, lineup, lineup.games * each, [&](const ScoredGame& game) {
        sheets[draw * each + next++ % each].add(game, model.sheet(), run);
      });
    }
  });
  SheetTally real;
  for (const ScoredGame& game : model.sheet().games) real.add(game, model.sheet(), run);

  SheetCheck check{sheets.size(), figures_of(real)};
  std::vector<std::vector<double>> values(check.figures.size());
  for (const SheetTally& sheet : sheets) {
    const std::vector<SheetFigure> figures = figures_of(sheet);
    // A draw that is impossible for some lineup may lack a player's figures.
    if (figures.size() != values.size()) continue;
    for (std::size_t at = 0; at < values.size(); ++at) values[at].push_back(figures[at].real);
  }
  for (std::size_t at = 0; at < values.size(); ++at) {
    check.figures[at].simulated = central_interval(values[at]);
    check.figures[at].least = std::ranges::min(values[at]);
    check.figures[at].most = std::ranges::max(values[at]);
  }
  for (const Player player : First<Player>(run.player_count())) {
    if (!real.times_scored[player].empty()) check.shares.push_back(shares_of(player, real, sheets));
  }
  return check;
}

}  // namespace popsim
