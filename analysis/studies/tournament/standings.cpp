#include <numeric>

#include "analysis/statistics/estimate.h"
#include "analysis/statistics/ratings.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/tournament/study.h"

namespace popsim {
namespace {

double share_finished(const Trial& table) {
  return 1 - estimate(table.tally, common_metric(table, Figure::unfinished)).value;
}

/// The parts of a win rate's error. A few batches say too little of it, and it then gets a part of its own.
std::vector<double> errors_in_points(std::vector<double> influences, const Estimate& rate,
                                     std::size_t own_part) {
  if (influences.size() < fewest_batches) {
    influences.assign(own_part, 0);
    influences.back() = rate.half_width() / z_critical(usual_confidence);
  }
  for (double& influence : influences) influence *= 100;
  return influences;
}

void add_ratings(Standings& standings, int seats) {
  std::vector<Contestant>& all = standings.contestants;
  std::vector<Pairing> pairings;
  Payoffs payoffs(all.size(), std::vector<double>(all.size()));
  std::vector errors(all.size(), std::vector<std::vector<double>>(all.size()));
  for (std::size_t lone = 0; lone < all.size(); ++lone) {
    for (std::size_t field = 0; field < all.size(); ++field) {
      const auto& [table, rate, invades, falls_short] = all[lone].among[field];
      if (table == nullptr) continue;
      // At a table all alike the true share is known, so its noise is left out.
      payoffs[lone][field] = 100 * (lone == field ? share_finished(*table) / seats : rate.value);
      if (lone == field) continue;
      const auto games = static_cast<double>(table->tally.games());
      Pairing& pairing =
          pairings.emplace_back(Pairing{lone, field, games * rate.value, games * share_finished(*table),
                                        batch_influences(table->tally, lone_win_rate(*table))});
      errors[lone][field] = errors_in_points(pairing.influences, rate, pairings.size());
      for (double& influence : pairing.influences) influence *= games;
    }
  }
  for (std::size_t at = 0;
       const Estimate& rating : elo_ratings(pairings, all.size(), seats, standings.anchor))
    all[at++].rating = shifted(rating, Standings::anchor_rating);
  if (standings.gauntlet) return;
  for (std::size_t at = 0; const Estimate& share : alpha_rank_intervals(payoffs, errors))
    all[at++].alpha_rank = share;
}

/// Whether the lone player has all that the field's players have, but for the name and the strategy.
bool seats_equals(const Trial& table) {
  const ResolvedSettings resolved = table.variant.resolved_settings();
  const Value lone = resolved.traits_of(0);
  const Value::Map field = resolved.traits_of(1);
  return std::ranges::all_of(field, [&](const auto& entry) {
    const auto& [trait, value] = entry;
    const Value* own = lone.find(trait);
    return trait == keys::trait::name || trait == keys::trait::strategy || own == nullptr || *own == value;
  });
}

/// The simplest and the strongest strategies differ from the usual one in all that they do, as a script may.
std::vector<Measure> new_moves_of(const Contestant& contestant, const Standings& standings) {
  using enum StrategyInfo::Role;
  const Contestant& anchor = standings.contestants[standings.anchor];
  const Trial* without = anchor.among[standings.anchor].trial;
  const Trial* with = contestant.among[standings.anchor].trial;
  if (without == nullptr || anchor.strategy.role != usual || contestant.strategy.name.empty() ||
      contestant.strategy.role != other || !seats_equals(*with))
    return {};
  // The answer to a move has nothing to gain among players who never make that move.
  if (anchor.strategy.weakness && anchor.strategy.weakness->remedy == contestant.strategy.name) return {};
  std::vector<Measure> moves = metrics_of(*with);
  // What is rarer than once in ten games may be missing from the other table by chance.
  std::erase_if(moves, [&](const Measure& move) {
    const bool is_common = move.topic == Measure::Topic::count && estimate(with->tally, move).low > 0.1;
    return !is_common || without->tally.sum(move.figure) != 0;
  });
  return moves;
}

/// Keeps only these contestants, in this order.
Standings only(const Standings& standings, const std::vector<std::size_t>& kept) {
  Standings fewer;
  for (const std::size_t at : kept) {
    if (at == standings.anchor) fewer.anchor = fewer.contestants.size();
    if (at == standings.gauntlet) fewer.gauntlet = fewer.contestants.size();
    Contestant& contestant = fewer.contestants.emplace_back(standings.contestants[at]);
    contestant.among.clear();
    for (const std::size_t field : kept) contestant.among.push_back(standings.contestants[at].among[field]);
  }
  return fewer;
}

/// No built-in strategy gives a thought to a house rule's choices, so they say nothing of the skill in those.
bool is_skill_negligible(const std::vector<Contestant>& all) {
  const auto has = [&](StrategyInfo::Role role) {
    return std::ranges::any_of(all, [&](const Contestant& each) { return each.strategy.role == role; });
  };
  const auto is_level = [](const Meeting& meeting) {
    const Trial* table = meeting.trial;
    const auto is_near = [&](double rate) {
      return !Importance::of(lone_win_rate(*table), fair_share(*table), rate).is_noticed;
    };
    return table != nullptr && is_near(meeting.win_rate.low) && is_near(meeting.win_rate.high) &&
           std::ranges::none_of(table->run_settings().house_rules, &RuleInForce::has_choices);
  };
  return has(StrategyInfo::Role::simplest) && has(StrategyInfo::Role::strongest) &&
         std::ranges::all_of(
             all, [&](const Contestant& each) { return std::ranges::all_of(each.among, is_level); });
}

Standings ranked(Standings standings, int seats) {
  add_ratings(standings, seats);
  std::vector<std::size_t> order(standings.contestants.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t at) { return standings.contestants[at].rating.value; });
  standings = only(standings, order);
  std::vector<std::vector<bool>> beats;
  for (Contestant& contestant : standings.contestants) {
    contestant.new_moves = new_moves_of(contestant, standings);
    std::ranges::transform(contestant.among, std::back_inserter(beats.emplace_back()), &Meeting::invades);
  }
  standings.cycle = find_cycle(beats);
  standings.is_skill_negligible = is_skill_negligible(standings.contestants);
  return standings;
}

/// The contestants who are left when the one most involved in stalls is dropped, until no table stalls.
std::vector<std::size_t> finishing_contestants(const std::vector<Contestant>& all) {
  std::vector<std::size_t> left(all.size());
  std::iota(left.begin(), left.end(), std::size_t{0});
  while (true) {
    std::vector<int> blame(all.size());
    for (const std::size_t lone : left) {
      for (const std::size_t field : left) {
        const Trial* table = all[lone].among[field].trial;
        if (table == nullptr || !is_stalled(table->tally)) continue;
        blame[lone] += 1;
        blame[field] += 2;
      }
    }
    const auto worst = std::ranges::max_element(blame);
    if (*worst == 0) return left;
    std::erase(left, static_cast<std::size_t>(worst - blame.begin()));
  }
}

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> Schedule::tables() const {
  std::vector<std::pair<std::size_t, std::size_t>> all;
  for (std::size_t lone = 0; lone < names.size(); ++lone) {
    for (std::size_t field = 0; field < names.size(); ++field) {
      if (!gauntlet || lone == gauntlet || field == gauntlet) all.emplace_back(lone, field);
    }
  }
  return all;
}

TournamentResult rate_contestants(const Schedule& schedule, const Results& results) {
  const RunSettings& run = results.trials.front().run_settings();
  const std::size_t size = schedule.names.size();
  const auto usual = std::ranges::find(schedule.names, run.game->strategy_for(StrategyInfo::Role::usual));
  Standings listed{std::vector<Contestant>(size), (usual - schedule.names.begin()) % size, schedule.gauntlet};
  const double confidence = bonferroni(static_cast<double>((schedule.gauntlet ? 2 : size) * (size - 1)));
  for (std::size_t at = 0; const auto& [lone, field] : schedule.tables()) {
    const Trial& table = results.trials[at++];
    Contestant& contestant = listed.contestants[lone];
    contestant.name = schedule.names[lone];
    for (const StrategyInfo& strategy : run.game->strategies()) {
      if (strategy.name == table.run_settings().players.front().strategy) contestant.strategy = strategy;
    }
    const Estimate wide = estimate(table.tally, lone_win_rate(table), confidence);
    const double fair = share_finished(table) / run.player_count();
    contestant.among.resize(size);
    contestant.among[field] = {&table, estimate(table.tally, lone_win_rate(table)),
                               lone != field && wide.low > fair, wide.high < fair};
  }
  TournamentResult result{results, ranked(listed, run.player_count()), {}};
  const Standings left = only(listed, finishing_contestants(listed.contestants));
  if (left.contestants.size() > 1 && left.gauntlet.has_value() == listed.gauntlet.has_value())
    result.finishing = left.contestants.size() == size ? result.all : ranked(left, run.player_count());
  return result;
}

std::vector<std::size_t> find_cycle(const std::vector<std::vector<bool>>& beats) {
  std::vector<std::size_t> shortest;
  for (std::size_t start = 0; start < beats.size(); ++start) {
    std::vector<std::vector<std::size_t>> paths = {{start}};
    std::vector<bool> reached(beats.size());
    for (std::size_t at = 0; at < paths.size(); ++at) {
      const std::vector<std::size_t> path = paths[at];
      for (std::size_t next = 0; next < beats.size(); ++next) {
        if (reached[next] || !beats[path.back()][next] || beats[next][path.back()]) continue;
        reached[next] = true;
        if (next == start && (shortest.empty() || path.size() < shortest.size())) shortest = path;
        paths.emplace_back(path).push_back(next);
      }
    }
  }
  return shortest;
}

}  // namespace popsim
