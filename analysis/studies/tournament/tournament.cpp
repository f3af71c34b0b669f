#include "analysis/studies/tournament/tournament.h"

#include <fmt/core.h>

#include <numeric>

#include "analysis/statistics/estimate.h"
#include "analysis/statistics/ratings.h"
#include "analysis/studies/common/results_words.h"
#include "analysis/studies/common/stalls.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/wording.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr double anchor_rating = 1500;

class Standings {
 public:
  Standings(const Schedule& schedule, std::span<const Trial> tables)
      : names(schedule.names),
        gauntlet(schedule.gauntlet),
        tables_(tables),
        size_(names.size()),
        by_pairing_(size_ * size_) {
    for (std::size_t at = 0; const auto [lone, field] : schedule.tables())
      by_pairing_[lone * size_ + field] = &tables[at++];
    const std::string usual = tables.front().run_settings().game->strategy_for(StrategyInfo::Role::usual);
    anchor = (std::ranges::find(names, usual) - names.begin()) % size_;
  }

  [[nodiscard]] bool has(std::size_t strategy, std::size_t field) const {
    return by_pairing_[strategy * size_ + field] != nullptr;
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] int seats() const { return tables_.front().tally.figures().players; }
  [[nodiscard]] const Trial& table(std::size_t strategy, std::size_t field) const {
    return *by_pairing_[strategy * size_ + field];
  }
  [[nodiscard]] Measure lone_player() const { return win_rate_of(Player{}, tables_.front().tally.figures()); }
  [[nodiscard]] Estimate win_rate(std::size_t strategy, std::size_t field,
                                  double confidence = usual_confidence) const {
    return estimate(table(strategy, field).tally, lone_player(), confidence);
  }
  [[nodiscard]] double metric(std::size_t strategy, std::size_t field, Figure figure) const {
    return estimate(table(strategy, field).tally, common_metric(table(strategy, field), figure)).value;
  }
  [[nodiscard]] double finished(std::size_t strategy, std::size_t field) const {
    return 1 - metric(strategy, field, Figure::unfinished);
  }

  /// Whether a lone newcomer surely wins more than a fair share against a field.
  [[nodiscard]] bool invades(std::size_t strategy, std::size_t field) const {
    const double confidence = each_of(static_cast<double>((gauntlet ? 2 : size_) * (size_ - 1)));
    return strategy != field && has(strategy, field) &&
           win_rate(strategy, field, confidence).low > finished(strategy, field) / seats();
  }

  std::vector<std::string> names;
  std::optional<std::size_t> gauntlet;
  std::size_t anchor = 0;

 private:
  std::span<const Trial> tables_;
  std::size_t size_;
  std::vector<const Trial*> by_pairing_;
};

struct Ranking {
  std::vector<Estimate> ratings;
  std::vector<Estimate> alpha_ranks;  ///< Undefined in a gauntlet, which lacks most payoffs.
  std::vector<std::size_t> order;
};

/// The parts of a win rate's error. A few batches say too little of it, and it then gets a part of its own.
std::vector<double> errors_in_points(std::vector<double> influences, const Estimate& rate,
                                     std::size_t own_part) {
  if (influences.size() < fewest_batches) {
    influences.assign(own_part, 0);
    influences.back() = rate.half_width() / normal_reach(usual_confidence);
  }
  for (double& influence : influences) influence *= 100;
  return influences;
}

Ranking rank(const Standings& results) {
  std::vector<Pairing> pairings;
  Payoffs payoffs(results.size(), std::vector<double>(results.size()));
  std::vector errors(results.size(), std::vector<std::vector<double>>(results.size()));
  for (std::size_t strategy = 0; strategy < results.size(); ++strategy) {
    for (std::size_t field = 0; field < results.size(); ++field) {
      if (!results.has(strategy, field)) continue;
      const Tally& tally = results.table(strategy, field).tally;
      const auto games = static_cast<double>(tally.games());
      const double rate = results.win_rate(strategy, field).value;
      // At a table all alike the true share is known, so its noise is left out.
      payoffs[strategy][field] =
          100 * (strategy == field ? results.finished(field, field) / results.seats() : rate);
      if (strategy == field) continue;
      Pairing& pairing = pairings.emplace_back(Pairing{strategy, field, games * rate,
                                                       games * results.finished(strategy, field),
                                                       batch_influences(tally, results.lone_player())});
      errors[strategy][field] =
          errors_in_points(pairing.influences, results.win_rate(strategy, field), pairings.size());
      for (double& influence : pairing.influences) influence *= games;
    }
  }
  Ranking ranking{
      elo_ratings(pairings, results.size(), results.seats(), results.anchor),
      results.gauntlet ? std::vector<Estimate>(results.size()) : alpha_rank_intervals(payoffs, errors),
      std::vector<std::size_t>(results.size())};
  for (Estimate& rating : ranking.ratings) rating = shifted(rating, anchor_rating);
  std::iota(ranking.order.begin(), ranking.order.end(), std::size_t{0});
  std::ranges::stable_sort(ranking.order, std::greater(),
                           [&](std::size_t at) { return ranking.ratings[at].value; });
  return ranking;
}

std::string when_all_play(const Standings& results, std::size_t strategy) {
  const Trial& table = results.table(strategy, strategy);
  const auto span_of = [&](std::size_t all) {
    return fmt::format("{} {}s ({:.0f} minutes)", rough(results.metric(all, all, Figure::length), {}),
                       table.variant.info().step, results.metric(all, all, Figure::seconds));
  };
  return fmt::format("When everyone plays {}, a game takes {}{}.", results.names[strategy], span_of(strategy),
                     strategy == results.anchor || !results.has(results.anchor, results.anchor)
                         ? ""
                         : fmt::format(", against {} when all play {}", span_of(results.anchor),
                                       results.names[results.anchor]));
}

/// Names everyone whose rating can't be told from the best.
std::string who_rates_highest(const Standings& results, const Ranking& ranking) {
  std::vector<std::size_t> level = ranking.order;
  std::erase_if(level, [&](std::size_t at) {
    return ranking.ratings[at].high < ranking.ratings[ranking.order.front()].low;
  });
  std::vector<std::string> names;
  std::vector<std::string> wins;
  for (const std::size_t at : level) {
    names.push_back(results.names[at]);
    for (const std::size_t field : level) {
      if (results.invades(at, field) && !results.invades(field, at))
        wins.push_back(fmt::format("a lone {} beats a table of {}", results.names[at], results.names[field]));
    }
  }
  if (names.size() == 1) return names.front() + " rates highest.";
  return listed(names, "and") + " rate highest, and their ratings can't be told apart." +
         (wins.empty() ? "" : " But " + some_of(wins, 2) + ".");
}

void conclude_on_gauntlet(Answer& answer, const Standings& results, std::size_t runner) {
  std::vector<std::string> beaten;
  std::vector<std::string> invaders;
  for (std::size_t other = 0; other < results.size(); ++other) {
    if (results.invades(runner, other)) beaten.push_back(results.names[other]);
    if (results.invades(other, runner)) invaders.push_back(results.names[other]);
  }
  const std::string& name = results.names[runner];
  answer.conclusions = {
      beaten.empty() ? fmt::format("A lone {} was not shown to beat any table.", name)
                     : fmt::format("A lone {} beats a table of {}.", name, listed(beaten, "or")),
      invaders.empty() ? fmt::format("No lone newcomer was shown to beat a table of {}.", name)
                       : fmt::format("A table of {} is beaten by a lone {}.", name, listed(invaders, "or")),
      when_all_play(results, runner)};
}

void conclude_on_all(Answer& answer, const Standings& results, const Ranking& ranking) {
  const std::size_t best = ranking.order[0];
  std::vector<std::vector<bool>> beats(results.size(), std::vector<bool>(results.size()));
  std::vector<std::string> unbeaten;
  std::vector<std::string> consequences;
  std::vector<std::string> mutual;
  for (std::size_t field = 0; field < results.size(); ++field) {
    bool is_beaten = false;
    for (std::size_t strategy = 0; strategy < results.size(); ++strategy) {
      beats[strategy][field] = results.invades(strategy, field);
      is_beaten = is_beaten || beats[strategy][field];
      if (strategy < field && beats[strategy][field] && beats[field][strategy]) {
        mutual.push_back(
            fmt::format("{} and {} each beat a field of the other, so it pays to be the odd one out.",
                        results.names[strategy], results.names[field]));
      }
    }
    if (!is_beaten) unbeaten.push_back(results.names[field]);
    if (!is_beaten || field == best) consequences.push_back(when_all_play(results, field));
  }
  answer.conclusions = {fmt::format(
      "{} {}", who_rates_highest(results, ranking),
      unbeaten.empty()
          ? "Every strategy can be beaten by some lone newcomer."
          : fmt::format("No lone newcomer was shown to beat a table of {}.", listed(unbeaten, "or")))};
  std::vector<std::string> ring;
  for (const std::size_t at : find_cycle(beats)) ring.push_back(results.names[at]);
  answer.conclusions.push_back(
      ring.empty() ? "There is no cycle of three or more strategies."
                   : fmt::format("There is a cycle: {} beats {}.", join(ring, " beats "), ring.front()));
  for (const auto& more : {mutual, consequences})
    answer.conclusions.insert(answer.conclusions.end(), more.begin(), more.end());
}

Answer rate_contestants(const Schedule& schedule, std::span<const Trial> tables) {
  const Standings results(schedule, tables);
  const Ranking ranking = rank(results);

  Table pairings{"tournament", {"strategy", "field", "games", "win_rate", "win_rate_low", "win_rate_high"}};
  Table ratings{"ratings",
                {"strategy", "rating", "low", "high", "alpha_rank", "alpha_rank_low", "alpha_rank_high"}};
  Table shown{"tournament", {"one player of", "rating", "α-rank"}};
  Chart matrix{.kind = Chart::Kind::heat_map,
               .title = "One player against a field",
               .caption = "The lone player's win rate. The stronger the shade, the higher.",
               .source = pairings.name,
               .x_label = "field",
               .y_label = "lone player",
               .is_percent = true};
  Chart ladder{.title = "Ratings",
               .caption = "On the Elo scale, with 95% intervals.",
               .source = ratings.name,
               .x_label = "rating"};
  for (const std::size_t strategy : ranking.order) {
    const std::string& name = results.names[strategy];
    const Estimate& rating = ranking.ratings[strategy];
    const Estimate& share = ranking.alpha_ranks[strategy];
    ratings.rows.push_back({name, rating.value, rating.low, rating.high, share.value, share.low, share.high});
    if (ladder.bars.size() < Chart::most_bars) ladder.bars.push_back({name, rating});
    Chart::Series& line = matrix.series.emplace_back(Chart::Series{name});
    shown.columns.push_back("vs " + name);
    Row& row = shown.rows.emplace_back(
        Row{name, worded(rating, {}),
            results.gauntlet ? ""
                             : fmt::format("{:.2f} ({:.2f} to {:.2f})", share.value, share.low, share.high)});
    for (const std::size_t field : ranking.order) {
      if (!results.has(strategy, field)) {
        row.emplace_back();
        continue;
      }
      const Estimate rate = results.win_rate(strategy, field);
      pairings.rows.push_back({name, results.names[field], results.table(strategy, field).tally.games(),
                               rate.value, rate.low, rate.high});
      row.emplace_back(percent(rate.value));
      line.x.emplace_back(results.names[field]);
      line.y.push_back(rate.value);
    }
  }

  Answer answer;
  if (schedule.gauntlet) {
    conclude_on_gauntlet(answer, results, *schedule.gauntlet);
  } else {
    conclude_on_all(answer, results, ranking);
  }
  answer.overview = {std::move(shown)};
  answer.notes = {fmt::format("Each win rate is of one player against {} of the other kind, equal in all "
                              "else, and a fair share is {}.",
                              results.seats() - 1, percent(1.0 / results.seats())),
                  fmt::format("Ratings are on the Elo scale, anchored at {} = {}. Their intervals are wider "
                              "where the win rates don't follow one ranking.",
                              results.names[results.anchor], anchor_rating)};
  if (!schedule.gauntlet)
    answer.notes.emplace_back(
        "α-rank is the share of time that a table would keep to each strategy, if its players kept copying "
        "whoever does better.");
  answer.tables = {std::move(pairings), std::move(ratings)};
  answer.charts = {std::move(matrix), std::move(ladder)};
  return answer;
}

/// The contestants who are left when the one most involved in stalls is dropped, until no table stalls.
std::vector<std::size_t> finishing_contestants(const Schedule& schedule, std::span<const Trial> tables) {
  std::vector<std::size_t> left(schedule.names.size());
  std::iota(left.begin(), left.end(), std::size_t{0});
  while (true) {
    std::vector<int> blame(schedule.names.size());
    for (std::size_t at = 0; const auto [lone, field] : schedule.tables()) {
      if (!is_stalled(tables[at++].tally) || !std::ranges::binary_search(left, lone) ||
          !std::ranges::binary_search(left, field))
        continue;
      blame[lone] += 1;
      blame[field] += 2;
    }
    const auto worst = std::ranges::max_element(blame);
    if (*worst == 0) return left;
    std::erase(left, static_cast<std::size_t>(worst - blame.begin()));
  }
}

/// Tells of a smaller tournament, among those contestants. None if that would be no tournament.
std::optional<Answer> rate_only(const std::vector<std::size_t>& left, const Schedule& schedule,
                                std::span<const Trial> tables) {
  Schedule smaller;
  for (const std::size_t at : left) {
    if (at == schedule.gauntlet) smaller.gauntlet = smaller.names.size();
    smaller.names.push_back(schedule.names[at]);
  }
  if (left.size() < 2 || smaller.gauntlet.has_value() != schedule.gauntlet.has_value()) return std::nullopt;
  std::vector<Trial> kept;
  for (std::size_t at = 0; const auto [lone, field] : schedule.tables()) {
    if (std::ranges::binary_search(left, lone) && std::ranges::binary_search(left, field))
      kept.push_back(tables[at]);
    ++at;
  }
  Answer answer = rate_contestants(smaller, kept);
  answer.conclusions.push_back(
      fmt::format("Only {} are rated, since games among them end.", listed(smaller.names, "and")));
  return answer;
}

}  // namespace

std::vector<Schedule::Table> Schedule::tables() const {
  std::vector<Table> all;
  for (std::size_t lone = 0; lone < names.size(); ++lone) {
    for (std::size_t field = 0; field < names.size(); ++field) {
      if (!gauntlet || lone == gauntlet || field == gauntlet) all.push_back({lone, field});
    }
  }
  return all;
}

Answer conclude_tournament(const Schedule& schedule, std::span<const Trial> tables) {
  Answer answer = rate_contestants(schedule, tables);
  if (const auto left = finishing_contestants(schedule, tables); left.size() < schedule.names.size()) {
    withhold_findings(answer);
    if (std::optional<Answer> smaller = rate_only(left, schedule, tables)) {
      // The table of pairings stays whole.
      smaller->tables.front() = std::move(answer.tables.front());
      answer = std::move(*smaller);
    }
  }
  add_results(answer, tables);
  return answer;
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
