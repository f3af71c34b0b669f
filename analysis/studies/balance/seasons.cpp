#include "analysis/studies/balance/seasons.h"

#include <mutex>

#include "analysis/experiment/cloud.h"
#include "analysis/experiment/design.h"
#include "analysis/studies/common/lineup.h"
#include "analysis/studies/common/prior.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Of each game of a season, to tell the chances in it. The first is the one that moves the ladder.
std::uint64_t repeats_for(const RunSettings& run) {
  return std::clamp<std::uint64_t>(run.games / 400, 32, 256);
}

std::size_t table_count(const RunSettings& run, TableSet set) {
  const std::size_t tables = std::clamp<std::uint64_t>(run.games / 1000, 24, 400);
  return set == TableSet::search ? std::max<std::size_t>(2 * tables / 3, 24) : tables;
}

PosteriorSample possible_players(const Variant& variant, std::size_t count, TableSet set,
                                 std::uint64_t seed) {
  if (const auto fitted = PosteriorSample::of(variant)) {
    PosteriorSample sample = fitted->open_in(variant);
    const auto half = sample.draws.begin() + std::ssize(sample.draws) / 2;
    sample.draws = set == TableSet::search ? std::vector(sample.draws.begin(), half)
                                           : std::vector(half, sample.draws.end());
    Chance(seed, 0).random(Stream::decisions).shuffle(std::span(sample.draws));
    return sample;
  }
  const std::vector<Unknown> unknowns = unknown_traits(variant);
  PosteriorSample sample;
  for (const Unknown& unknown : unknowns) sample.keys.push_back(unknown.key);
  for (const std::vector<double>& quantiles : latin_hypercube(unknowns.size(), count, seed)) {
    Value::List& draw = sample.draws.emplace_back();
    for (const Unknown& unknown : unknowns) draw.push_back(unknown.at(quantiles[draw.size()]));
  }
  return sample;
}

struct SeatedTable {
  SetOf<Player> players;
  Variant variant;
};

std::vector<SeatedTable> tables_for(const Variant& variant, TableSet set) {
  const RunSettings& run = variant.run_settings();
  const std::uint64_t seed = derived_seed(run.seed, SeedUse::posterior_draw, index(set), 1);
  const std::size_t count = table_count(run, set);
  const PosteriorSample sample = possible_players(variant, count, set, seed);
  std::vector<SeatedTable> tables;
  for (std::size_t at = 0; at < count; ++at) {
    std::vector<Assignment> changes = sample.changes_for(sample.draws[at % sample.draws.size()]);
    changes.push_back({keys::seed, static_cast<std::int64_t>(seed)});
    // A draw that can't be played is left at the guess.
    SeatedTable& table =
        tables.emplace_back(SeatedTable{everyone_in(run), try_changes(variant, changes).value_or(variant)});
    Random random = Chance(seed, at).random(Stream::seating, 1);
    SetOf<Player> fewer = table.players;
    if (at % 4 == 3) fewer.remove(random.pick(fewer));
    if (at % 8 == 7 && fewer.size() > 2) fewer.remove(random.pick(fewer));
    if (std::optional<Variant> seated = with_only(fewer, table.variant)) table = {fewer, std::move(*seated)};
  }
  std::ranges::stable_partition(
      tables, [&](const SeatedTable& table) { return table.players.size() == run.player_count(); });
  return tables;
}

}  // namespace

Probe probe_games(const Variant& variant, SetOf<Player> players, const RungByPlayer& positions,
                  GameRange games, Simd simd, WorkDone& work, Tally* tally) {
  Probe probe{.positions = positions, .games = static_cast<double>(games.size())};
  play_here(variant, games, simd, work, [&](const Outcomes& outcomes) {
    if (tally != nullptr) tally->add(outcomes);
    if (outcomes.games.first == games.first) probe.first_winners = winners_in(outcomes, 0, players);
    for (int row = 0; row < outcomes.size(); ++row) {
      int top = 0;
      for (const Seat seat : First<Seat>(players.size())) top = std::max(top, outcomes.score[seat][row]);
      probe.top_scores += top;
      if (outcomes.winning_teams[row] != 1) {
        ++probe.ties;
        continue;
      }
      for (const Player winner : winners_in(outcomes, row, players)) ++probe.wins[winner];
    }
  });
  return probe;
}

PlayedSeasons play_real_seasons(const Variant& variant, const Ladder& ladder, int offset,
                                std::span<const double> worth, TableSet set, Runner& runner) {
  const RunSettings& run = variant.run_settings();
  const std::vector<SeatedTable> tables = tables_for(variant, set);
  PlayedSeasons played{{}, Trial(variant)};
  std::vector<std::optional<TableModel>> models(tables.size());
  const Tally no_games = played.games.tally.emptied();
  std::mutex adding;
  run_in_parallel(runner, tables.size(), [&](int, std::uint64_t at, WorkDone& work) {
    const auto& [players, table] = tables[at];
    Tally tally = no_games;
    std::vector<Probe> probes;
    RungByPlayer positions = ladder.start;
    for (std::uint64_t game = 0; game < Ladder::season; ++game) {
      const std::optional<Variant> next = try_changes(table, ladder.changes_for(positions, players, run));
      if (!next) throw RunError("these handicaps can't be played together; offer fewer kinds of them");
      const std::uint64_t first =
          (at * Ladder::season + game) * block_size * (1 + (repeats_for(run) - 1) / block_size);
      Probe& probe = probes.emplace_back(
          probe_games(*next, players, positions, {first, first + repeats_for(run)}, runner.options().simd,
                      work, players.size() == run.player_count() ? &tally : nullptr));
      for (int& rung : probe.positions.items) rung += offset;
      ladder.move_after(positions, players, probe.first_winners, run);
    }
    models[at].emplace(one_of_each_team(players, run), probes, worth);
    const std::scoped_lock lock(adding);
    played.games.tally.merge(tally);
    played.full_tables += static_cast<std::size_t>(players.size() == run.player_count());
    for (const Probe& probe : probes)
      played.highest_rung = std::max(played.highest_rung, std::ranges::max(probe.positions.items));
  });
  for (std::optional<TableModel>& model : models) {
    if (model) played.models.push_back(std::move(*model));
  }
  return played;
}

double games_of_seasons(const RunSettings& run, TableSet set) {
  return static_cast<double>(table_count(run, set) * Ladder::season * repeats_for(run));
}

}  // namespace popsim
