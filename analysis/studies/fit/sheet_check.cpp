#include "analysis/studies/fit/sheet_check.h"

#include <cmath>

namespace popsim {
namespace {

/// What is compared of one sheet.
struct SheetTally {
  ByPlayer<std::map<int, int>> times_scored{};
  ByPlayer<double> wins{};
  int lowest_top_score = std::numeric_limits<int>::max();

  void add(const ScoredGame& game, const ScoreSheet& sheet, const RunSettings& run);
};

void SheetTally::add(const ScoredGame& game, const ScoreSheet& sheet, const RunSettings& run) {
  const ByPlayer<int> sides = sheet.has_team_scores ? game.scores : team_scores(game, run);
  int top = std::numeric_limits<int>::min();
  for (const Player player : game.players) top = std::max(top, sides[player]);
  lowest_top_score = std::min(lowest_top_score, top);
  std::set<std::string> winners;
  for (const Player player : game.players) {
    if (sides[player] == top) winners.insert(run.players[index(player)].side());
    ++times_scored[player][game.scores[player]];
  }
  // In whole shares, so that the sum is the same in any order.
  for (const Player player : game.players)
    wins[player] += sides[player] == top ? shares_per_win / static_cast<double>(winners.size()) : 0;
}

std::vector<SheetFigure> figures_of(const SheetTally& tally, int players) {
  using Kind = SheetFigure::Kind;
  std::vector<SheetFigure> figures;
  double all_scores = 0;
  double all_points = 0;
  double squares = 0;
  int lowest = std::numeric_limits<int>::max();
  int highest = std::numeric_limits<int>::min();
  for (const Player player : First<Player>(players)) {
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
    figures.push_back({Kind::wins, player, tally.wins[player] / shares_per_win});
  }
  figures.insert(figures.end(), {{Kind::score_mean, {}, all_points / all_scores},
                                 {Kind::score_sd, {}, std::sqrt(squares / all_scores)},
                                 {Kind::highest, {}, static_cast<double>(highest)},
                                 {Kind::lowest, {}, static_cast<double>(lowest)},
                                 {Kind::lowest_top, {}, static_cast<double>(tally.lowest_top_score)}});
  return figures;
}

std::vector<double> cumulative_shares(const std::map<int, int>& times_scored, const std::set<int>& scores) {
  std::vector<double> shares;
  double games = 0;
  for (const int score : scores) {
    if (const auto times = times_scored.find(score); times != times_scored.end()) games += times->second;
    shares.push_back(games);
  }
  for (double& share : shares) share /= games;
  return shares;
}

}  // namespace

SimulatedSheets SimulatedSheets::play(const SheetModel& model, SheetModel::Task& task) {
  const RunSettings& run = model.start().run_settings();
  SimulatedSheets sheets;
  std::vector<SheetTally> tallies(count);
  for (const auto& [bits, games] : model.lineups()) {
    std::size_t next = 0;
    model.play(task, SetOf<Player>(bits), games * tallies.size(), [&](const ScoredGame& game) {
      tallies[next++ % tallies.size()].add(game, model.sheet(), run);
      for (const Player player : game.players) ++sheets.times_scored[player][game.scores[player]];
    });
  }
  for (const SheetTally& tally : tallies) sheets.figures.push_back(figures_of(tally, run.player_count()));
  return sheets;
}

SheetCheck check_sheet(const SheetModel& model, std::span<const SimulatedSheets> by_draw) {
  const RunSettings& run = model.start().run_settings();
  SheetTally real;
  for (const ScoredGame& game : model.sheet().games) real.add(game, model.sheet(), run);
  SheetCheck check{by_draw.size() * SimulatedSheets::count, figures_of(real, run.player_count())};
  for (std::size_t at = 0; at < check.figures.size(); ++at) {
    std::vector<double> values;
    for (const SimulatedSheets& sheets : by_draw) {
      for (const std::vector<SheetFigure>& figures : sheets.figures) {
        // A draw that is impossible for some lineup may lack a player's figures.
        if (figures.size() == check.figures.size()) values.push_back(figures[at].real);
      }
    }
    check.figures[at].simulated = central_interval(values);
    check.figures[at].least = std::ranges::min(values);
    check.figures[at].most = std::ranges::max(values);
  }
  for (const Player player : First<Player>(run.player_count())) {
    if (real.times_scored[player].empty()) continue;
    std::map<int, int> simulated;
    for (const SimulatedSheets& sheets : by_draw) {
      for (const auto& [score, times] : sheets.times_scored[player]) simulated[score] += times;
    }
    std::set<int> scores;
    for (const auto* times_scored : {&real.times_scored[player], &simulated}) {
      for (const auto& [score, times] : *times_scored) scores.insert(score);
    }
    check.shares.push_back({player,
                            {scores.begin(), scores.end()},
                            cumulative_shares(real.times_scored[player], scores),
                            cumulative_shares(simulated, scores)});
  }
  return check;
}

}  // namespace popsim
