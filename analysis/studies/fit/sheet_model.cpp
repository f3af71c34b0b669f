#include "analysis/studies/fit/sheet_model.h"

#include <fmt/core.h>

#include <cmath>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/common/lineup.h"
#include "analysis/studies/common/real_games.h"
#include "analysis/studies/common/trial.h"
#include "sim/run/runner.h"

namespace popsim {

namespace {

std::vector<Assignment> handicaps_in(const RealGame& game, const RunSettings& run) {
  std::vector<Assignment> changes;
  for (const Player player : game.players) {
    if (game.rungs[player] && game.handicaps[player].empty())
      throw InputError(game.place + ": the sheet gives rungs, and only the ladder says what they are",
                       Hint{"add `ladder` ladder.toml"});
    for (const auto& [setting, value] : game.handicaps[player])
      changes.push_back(
          {keys::of_player(run.players[index(player)].name, setting), value.from(Origin::flag(game.place))});
  }
  return changes;
}

/// A handicap that the sheet gives game by game was never played as the experiment has it, as in a best.toml
/// beside a ladder. In the forecast it would pass for skill.
Variant without_noted_handicaps(const Variant& variant, const ScoreSheet& sheet) {
  std::vector<Assignment> changes;
  for (const Setting& setting : variant.resolved_settings().settings) {
    const auto notes_it = [&](const RealGame& game) {
      return game.handicaps[static_cast<Player>(setting.player())].contains(setting.key.back());
    };
    if (is_a_handicap(setting) && std::ranges::any_of(sheet.games, notes_it))
      changes.push_back({keys::for_player(setting.key, variant.run_settings().players[setting.player()].name),
                         setting.fallback});
  }
  return variant.with(variant.name, changes);
}

/// What a game adds to a player's entry of the summary. The entries for wins follow those for scores.
double figure_in(const ScoredGame& game, Player player) {
  return game.has_scores ? game.scores[player] : static_cast<int>(game.winners.has(player));
}

std::size_t summary_size(std::span<const Lineup> lineups, const RunSettings& run) {
  return (std::ranges::all_of(lineups, &Lineup::has_scores) ? 1 : 2) * run.players.size();
}

std::size_t entry_for(Player player, bool has_scores, const RunSettings& run) {
  return index(player) + (has_scores ? 0 : run.players.size());
}

}  // namespace

SheetModel::SheetModel(Variant start, std::vector<Unknown> unknowns, const SheetRequest& request,
                       const std::optional<Ladder>& ladder)
    : start_(std::move(start)), unknowns_(std::move(unknowns)) {
  const RunSettings& run = start_.run_settings();
  std::map<unsigned, std::optional<Variant>> seated;
  const auto seat = [&](SetOf<Player> players) -> const std::optional<Variant>& {
    if (!seated.contains(players.bits())) seated[players.bits()] = with_only(players, start_);
    return seated[players.bits()];
  };
  sheet_ = ScoreSheet::load(
      request, run,
      {[this] { return is_zero_usual(); }, [&](SetOf<Player> players) { return seat(players).has_value(); },
       handicap_names(start_.resolved_settings())},
      start_.cache->files);
  if (ladder) follow_ladder(*ladder, sheet_, run);

  std::map<std::tuple<unsigned, bool, std::string>, Lineup> alike;
  for (const RealGame& game : sheet_.games) {
    const std::vector<Assignment> changes = handicaps_in(game, run);
    const std::tuple key(game.players.bits(), game.has_scores, name_of(changes));
    if (const auto known = alike.find(key); known != alike.end()) {
      ++known->second.games;
    } else if (const std::optional<Variant>& table = seat(game.players)) {
      alike.emplace(key, Lineup{game.players, table->with(table->name, changes), game.has_scores});
    }
  }
  for (auto& [key, lineup] : alike) {
    lineup.number = static_cast<int>(lineups_.size()) + 1;
    lineups_.push_back(std::move(lineup));
  }
  start_ = without_noted_handicaps(start_, sheet_);
}

bool SheetModel::is_zero_usual() const {
  constexpr int games = 512;
  int zeros = 0;
  play({}, everyone(), games, [&](const ScoredGame& game) {
    for (const Player player : game.players) zeros += static_cast<int>(game.scores[player] == 0);
  });
  return 100 * zeros >= games * start_.run_settings().player_count();
}

Value::List SheetModel::draw_at(const Quantiles& quantiles) const {
  Value::List draw;
  draw.reserve(unknowns_.size());
  for (const Unknown& unknown : unknowns_) draw.push_back(unknown.at(quantiles[draw.size()]));
  return draw;
}

std::vector<double> SheetModel::totals() const {
  const RunSettings& run = start_.run_settings();
  std::vector<double> sums(summary_size(lineups_, run));
  for (const ScoredGame& game : sheet_.games) {
    for (const Player player : game.players)
      sums[entry_for(player, game.has_scores, run)] += figure_in(game, player);
  }
  return sums;
}

Moments SheetModel::moments(const Task& task, std::span<const Lineup> lineups, double sheets) const {
  const RunSettings& run = start_.run_settings();
  const std::size_t size = summary_size(lineups, run);
  Moments total{std::vector<double>(size), std::vector<double>(size * size)};
  for (const Lineup& lineup : lineups) {
    const SetOf<Player> players = lineup.players;
    const double games = block_size * std::ceil(sheets * lineup.games / block_size);
    ByPlayer<double> sums{};
    ByPlayer<ByPlayer<double>> products{};
    const auto add = [&](const ScoredGame& game) {
      for (const Player one : players) {
        sums[one] += figure_in(game, one);
        for (const Player other : players)
          products[one][other] += figure_in(game, one) * figure_in(game, other);
      }
    };
    if (!play(task, lineup, static_cast<std::uint64_t>(games), add)) return {};
    for (const Player one : players) {
      const std::size_t row = entry_for(one, lineup.has_scores, run);
      total.mean[row] += lineup.games * sums[one] / games;
      for (const Player other : players)
        total.covariance[size * row + entry_for(other, lineup.has_scores, run)] +=
            lineup.games * (products[one][other] - sums[one] * sums[other] / games) / (games - 1);
    }
  }
  // A total is a whole number, and so stands for a range of width 1. That keeps the density finite for one
  // that never varies.
  for (std::size_t at = 0; at < size; ++at) total.covariance[at * (size + 1)] += 1.0 / 12;
  return total;
}

bool SheetModel::play(const Task& task, const Lineup& lineup, std::uint64_t games,
                      const std::function<void(const ScoredGame&)>& visit) const {
  const RunSettings& run = start_.run_settings();
  const SetOf<Player> players = lineup.players;
  const std::uint64_t seed =
      Chance(~run.seed, task.number).random(Stream::seating, lineup.number).long_word() / 2;
  std::vector<Assignment> changes = {{keys::seed, static_cast<std::int64_t>(seed)}};
  for (std::size_t at = 0; at < task.draw.size(); ++at) {
    const Unknown& unknown = unknowns_[at];
    if (!unknown.owner || players.has(*unknown.owner)) changes.push_back({unknown.key, task.draw[at]});
  }
  const std::optional<Variant> variant = try_changes(lineup.variant, changes);
  if (!variant) return false;

  WorkDone uncounted;
  try {
    play_here(*variant, {0, games}, task.simd, task.work != nullptr ? *task.work : uncounted,
              [&](const Outcomes& outcomes) {
                for (int row = 0; row < outcomes.size(); ++row) {
                  ScoredGame game{.players = players, .has_scores = lineup.has_scores};
                  for (const Seat seat : First<Seat>(players.size()))
                    game.scores[players[outcomes.player[seat][row]]] = outcomes.score[seat][row];
                  if (outcomes.winning_teams[row] == 1) game.winners = winners_in(outcomes, row, players);
                  if (sheet_.has_team_scores) game.scores = team_scores(game, run);
                  visit(game);
                }
              });
  } catch (const GameFailed& failure) {
    throw RunError(
        fmt::format("game {} failed, with {}: {}", failure.game() + 1, name_of(changes), failure.what()));
  }
  return true;
}

void SheetModel::for_each_draw(const std::vector<Value::List>& draws, Runner& runner,
                               const std::function<void(std::size_t, const Task&)>& visit) {
  run_in_parallel(runner, draws.size(), [&](int, std::uint64_t at, WorkDone& work) {
    visit(at, {draws[at], tasks_done_ + at + 1, runner.options().simd, &work});
  });
  tasks_done_ += draws.size();
}

}  // namespace popsim
