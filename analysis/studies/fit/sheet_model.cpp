#include "analysis/studies/fit/sheet_model.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/run/runner.h"

namespace popsim {

ByPlayer<int> team_scores(const ScoredGame& game, const RunSettings& run) {
  ByPlayer<int> sums{};
  for (const Player one : game.players) {
    const std::string& team = run.players[index(one)].team;
    for (const Player other : game.players) {
      if (one == other || (!team.empty() && team == run.players[index(other)].team))
        sums[one] += game.scores[other];
    }
  }
  return sums;
}

SheetModel::SheetModel(Variant start, std::vector<Unknown> unknowns, const SheetRequest& request)
    : start_(std::move(start)), unknowns_(std::move(unknowns)) {
  seated_.emplace(SetOf<Player>::first(start_.run_settings().player_count()).bits(), start_);
  sheet_ = ScoreSheet::load(
      request, start_.run_settings(),
      {[this] { return is_zero_usual(); }, [this](SetOf<Player> players) { return seat(players); }},
      start_.cache->files);
  for (const ScoredGame& game : sheet_.games) ++lineups_[game.players.bits()];
}

bool SheetModel::seat(SetOf<Player> players) {
  if (seated_.contains(players.bits())) return true;
  if (players.size() < start_.info().min_players) return false;
  const RunSettings& run = start_.run_settings();
  const ResolvedSettings resolved = start_.resolved_settings();
  Variant variant = start_;
  variant.draft = {};
  variant.draft.add_file(resolved.values());
  Value::List present;
  for (const Player player : players) present.emplace_back(resolved.traits_of(index(player)));
  variant.draft.set(keys::players, present);
  // A house rule, even one that is off, may name only those who are there.
  for (const Setting& setting : resolved.settings) {
    if (keys::is_house_switch(setting.key))
      variant.draft.set(keys::house_players(keys::owner_of(setting.key)), keys::everyone.text);
  }
  for (const RuleInForce& rule : run.house_rules) {
    Value::List bound;
    for (const int player : rule.players) {
      if (players.has(static_cast<Player>(player))) bound.emplace_back(run.players[player].name);
    }
    if (bound.empty()) variant.draft.set(keys::house_switch(rule.name), false);
    if (!bound.empty() && bound.size() < present.size())
      variant.draft.set(keys::house_players(rule.name), bound);
  }
  try {
    seated_.emplace(players.bits(), variant.with(variant.name, {}));
  } catch (const InputError&) {
    return false;
  }
  return true;
}

bool SheetModel::is_zero_usual() const {
  constexpr int games = 512;
  const auto everyone = SetOf<Player>::first(start_.run_settings().player_count());
  int zeros = 0;
  play({}, everyone, games, [&](const ScoredGame& game) {
    for (const Player player : everyone) zeros += static_cast<int>(game.scores[player] == 0);
  });
  return 100 * zeros >= games * everyone.size();
}

Value::List SheetModel::draw_at(const Quantiles& quantiles) const {
  Value::List draw;
  draw.reserve(unknowns_.size());
  for (const Unknown& unknown : unknowns_) draw.push_back(unknown.at(quantiles[draw.size()]));
  return draw;
}

std::vector<double> SheetModel::totals() const {
  std::vector<double> sums(start_.run_settings().players.size());
  for (const ScoredGame& game : sheet_.games) {
    for (const Player player : game.players) sums[index(player)] += game.scores[player];
  }
  return sums;
}

Moments SheetModel::moments(const Task& task, const Lineups& lineups, double sheets) const {
  const std::size_t size = start_.run_settings().players.size();
  Moments total{std::vector<double>(size), std::vector<double>(size * size)};
  for (const auto& [bits, count] : lineups) {
    const SetOf<Player> players(bits);
    const double games = block_size * std::ceil(sheets * count / block_size);
    ByPlayer<double> sums{};
    ByPlayer<ByPlayer<double>> products{};
    const auto add = [&](const ScoredGame& game) {
      for (const Player one : players) {
        sums[one] += game.scores[one];
        for (const Player other : players)
          products[one][other] += static_cast<double>(game.scores[one]) * game.scores[other];
      }
    };
    if (!play(task, players, static_cast<std::uint64_t>(games), add)) return {};
    for (const Player one : players) {
      total.mean[index(one)] += count * sums[one] / games;
      for (const Player other : players)
        total.covariance[size * index(one) + index(other)] +=
            count * (products[one][other] - sums[one] * sums[other] / games) / (games - 1);
    }
  }
  // A total is a whole number, and so stands for a range of width 1. That keeps the density finite for one
  // that never varies.
  for (std::size_t at = 0; at < size; ++at) total.covariance[at * (size + 1)] += 1.0 / 12;
  return total;
}

bool SheetModel::play(const Task& task, SetOf<Player> players, std::uint64_t games,
                      const std::function<void(const ScoredGame&)>& visit) const {
  const RunSettings& run = start_.run_settings();
  const std::uint64_t seed =
      Chance(~run.seed, task.number).random(Stream::seating, static_cast<int>(players.bits())).long_word() /
      2;
  std::vector<Assignment> changes = {{keys::seed, static_cast<std::int64_t>(seed)}};
  for (std::size_t at = 0; at < task.draw.size(); ++at) {
    const Unknown& unknown = unknowns_[at];
    if (!unknown.owner || players.has(*unknown.owner)) changes.push_back({unknown.key, task.draw[at]});
  }
  std::shared_ptr<const Setup> setup;
  try {
    const std::scoped_lock lock(reading_);
    setup = seated_.at(players.bits()).with("", changes).setup;
  } catch (const InputError&) {
    return false;
  }

  const auto engine = setup->engine(task.simd);
  const auto worker = engine->worker();
  const auto outcomes = std::make_unique<Outcomes>();
  std::uint64_t steps = 0;
  for (std::uint64_t first = 0; first < games; first += block_size) {
    outcomes->games = {first, std::min(games, first + block_size)};
    try {
      worker->play(*outcomes);
    } catch (const GameFailed& failure) {
      throw RunError(
          fmt::format("game {} failed, with {}: {}", failure.game() + 1, name_of(changes), failure.what()));
    }
    for (int row = 0; row < outcomes->size(); ++row) {
      ScoredGame game{players};
      for (const Seat seat : First<Seat>(players.size()))
        game.scores[players[outcomes->player[seat][row]]] = outcomes->score[seat][row];
      if (sheet_.has_team_scores) game.scores = team_scores(game, run);
      steps += outcomes->length[row];
      visit(game);
    }
  }
  if (task.work != nullptr) task.work->add({games, steps, 0, {engine->name()}});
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
