#include "analysis/studies/balance/handicaps.h"

#include <numeric>

#include "analysis/experiment/stored_settings.h"
#include "analysis/studies/balance/rungs.h"
#include "analysis/studies/balance/seasons.h"
#include "analysis/studies/common/lineup.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

// What a choice costs, as the distance from a fair share that would be as bad.
constexpr double cost_of_holding_back = 0.015;  ///< For each rung that is harder than the rulebook.
constexpr double cost_of_lopsidedness = 0.5;    ///< For each unit of SeasonOdds::lopsidedness.
constexpr double cost_of_ties = 0.25;  ///< Or a time limit and hard rungs would even a table by ties.

/// About what the best step adds to the log-odds. The seasons that the search learns from have such a step.
constexpr double usual_worth_of_a_step = 1.4;

constexpr std::uint64_t games_to_walk_by = 2048;
constexpr std::uint64_t games_to_polish_by = 16'384;

/// Each stage plays fewer games than it would like if the variant's `games` are few.
std::uint64_t games_for(const RunSettings& run, std::uint64_t stage) {
  return std::min(stage,
                  std::max<std::uint64_t>(std::min<std::uint64_t>(run.games, 20'000) * stage / 20'000, 128));
}

/// Players who start on one rung: a team, or else those who differ in nothing but their names.
std::vector<SetOf<Player>> groups_of(const Variant& variant) {
  const RunSettings& run = variant.run_settings();
  const ResolvedSettings resolved = variant.resolved_settings();
  ByPlayer<Value::Map> traits;
  for (const Player player : everyone_in(run)) {
    traits[player] = resolved.traits_of(index(player));
    // These only fill in the traits.
    for (const std::string& key : {keys::trait::name, keys::trait::age, keys::trait::profile})
      traits[player].erase(key);
  }
  for (const RuleInForce& rule : run.house_rules) {
    for (const int player : rule.players) traits[static_cast<Player>(player)]["bound by " + rule.name] = true;
  }
  std::vector<SetOf<Player>> groups;
  for (const Player player : one_of_each_team(everyone_in(run), run)) {
    const auto same = std::ranges::find_if(groups, [&](SetOf<Player> group) {
      return run.shuffles_seats && traits[group.front()] == traits[player];
    });
    SetOf<Player>& group = same == groups.end() ? groups.emplace_back() : *same;
    group = group | with_teammates(SetOf<Player>(player), run);
  }
  return groups;
}

/// Every position here counts among all the rungs that the handicaps have. A ladder may leave out the hardest
/// few.
class LadderPlanner {
 public:
  LadderPlanner(const Variant& variant, const std::vector<std::string>& kinds, Runner& runner)
      : variant_(variant), runner_(runner) {
    rungs_ = rungs_for(variant, kinds, winning_score());
    whole_.rungs = rungs_.all;
    measure_worth();
  }

  /// `baseline` is the variant with the handicaps that the user gave.
  EvenedTable plan(const Variant& baseline) {
    std::vector<Choice> fixed(rungs_.level + 1);
    run_in_parallel(runner_, fixed.size(), [&](int, std::uint64_t hardest, WorkDone& work) {
      fixed[hardest] = walk_to_even(static_cast<int>(hardest), work);
    });
    const Choice best_fixed = polished(std::ranges::min(fixed, {}, &Choice::cost));
    Choice first = best_fixed;
    const double rise = worth_.back() - worth_.front();
    first.step = std::clamp(
        static_cast<int>(std::lround(usual_worth_of_a_step * whole_.last_rung() / std::max(rise, 0.1))), 1,
        std::max(whole_.last_rung() / 2, 1));
    const PlayedSeasons known =
        play_real_seasons(variant_, ladder_of(first), first.hardest, worth_, TableSet::search, runner_);

    drop_rungs_beyond(known.highest_rung + first.step);

    std::vector<Choice> ladders;
    for (Choice choice : fixed) {
      for (int& rung : choice.positions.items) rung = std::min(rung, whole_.last_rung());
      for (choice.step = (first.step + 1) / 2; choice.step <= first.step + 1 + first.step / 2; ++choice.step)
        ladders.push_back(choice);
    }
    run_in_parallel(runner_, ladders.size(), [&](int, std::uint64_t at, WorkDone&) {
      ladders[at] =
          descended(ladders[at], [&](const Choice& choice) { return cost_of_seasons(choice, known.models); });
    });
    const Choice best = std::ranges::min(ladders, {}, &Choice::cost);
    PlayedSeasons fresh =
        play_real_seasons(variant_, ladder_of(best), best.hardest, worth_, TableSet::test, runner_);
    return {variant_, ladder_of(best), changes_to(best_fixed, baseline), forecast(best, best_fixed, fresh),
            std::move(fresh.games)};
  }

 private:
  /// Handicaps that are fixed, or with a step, the start of a ladder. Someone is on the hardest rung.
  struct Choice {
    int hardest = 0;
    RungByPlayer positions{};
    int step = 0;
    double ties = 0;  ///< Their share of the games, with these or like handicaps fixed.
    double cost = 0;
  };

  [[nodiscard]] Probe probe(const Variant& variant, const RungByPlayer& positions, std::uint64_t games,
                            WorkDone& work) const {
    const RunSettings& run = variant.run_settings();
    const std::optional<Variant> placed =
        try_changes(variant, whole_.changes_for(positions, everyone_in(run), run));
    return probe_games(placed.value_or(variant), everyone_in(run), positions, {0, games_for(run_, games)},
                       runner_.options().simd, work);
  }

  /// With half of the players away, since a ladder serves them too, and fewer players may score more.
  [[nodiscard]] double winning_score() const {
    const Variant fewer =
        with_only(SetOf<Player>::first((run_.player_count() + 1) / 2), variant_).value_or(variant_);
    WorkDone work;
    const Probe found = probe_games(fewer, everyone_in(fewer.run_settings()), {},
                                    {0, games_for(run_, games_to_walk_by)}, runner_.options().simd, work);
    runner_.count(work, work.games);
    return found.top_scores / found.games;
  }

  /// Among equals, one rung more never makes a game so uneven that its worth can't be measured.
  void measure_worth() {
    const Variant equals = variant_.with_equals(
        "", Value::List(sides_.size(), run_.game->strategy_for(StrategyInfo::Role::usual)));
    const int stride = 1 + whole_.last_rung() / 20;
    std::vector<double> rises((whole_.last_rung() + stride - 1) / stride);
    run_in_parallel(runner_, rises.size(), [&](int, std::uint64_t at, WorkDone& work) {
      const int from = static_cast<int>(at) * stride;
      RungByPlayer positions;
      positions.items.fill(from);
      const int ahead = positions[Player{0}] = std::min(from + stride, whole_.last_rung());
      const Probe found = probe(equals, positions, 2 * games_to_walk_by, work);
      const double others =
          mean_of(found.wins, SetOf<Player>::first(sides_.size()) - SetOf<Player>(Player{0}));
      rises[at] =
          std::clamp(std::log((found.wins[Player{0}] + 1) / (others + 1)) / (ahead - from), 0.01, 3.0);
    });
    for (int rung = 0; rung < whole_.last_rung(); ++rung)
      worth_.push_back(worth_.back() + rises[rung / stride]);
  }

  /// A rung that takes a line of the lid must be one that some table comes near.
  void drop_rungs_beyond(int last) {
    constexpr int roomy = 16;
    if (whole_.rungs.front().size() > 1)
      whole_.rungs.resize(std::min(std::max(last, rungs_.level + roomy - 1), whole_.last_rung()) + 1);
  }

  /// It is worse by far if even the weakest are held back.
  [[nodiscard]] double drawbacks_of(const Choice& choice) const {
    int easiest = 0;
    for (const Player side : sides_) easiest = std::max(easiest, choice.positions[side]);
    return cost_of_holding_back * (rungs_.level - choice.hardest + 3 * std::max(0, rungs_.level - easiest)) +
           cost_of_ties * choice.ties;
  }

  /// The root of the squared misses, so that a gain for anyone counts, scaled so that of two sides it is
  /// either's miss.
  [[nodiscard]] double cost_of_fixed(const Choice& choice, const Probe& found) const {
    double squares = 0;
    for (const Player side : sides_)
      squares +=
          std::pow(found.wins[side] / std::max(found.games - found.ties, 1.0) - 1.0 / sides_.size(), 2);
    return std::sqrt(squares / 2) + drawbacks_of(choice);
  }

  /// The strongest group on the hardest rung, and each other where the model makes it about as strong.
  [[nodiscard]] RungByPlayer leveled(const TableModel& model, int hardest) const {
    const auto strength = [&](SetOf<Player> group, int rung) {
      ByPlayer<double> logs{};
      for (const Player side : group& sides_) logs[side] = std::log(model.weight(side, rung));
      return mean_of(logs, group & sides_);
    };
    double target = -HUGE_VAL;
    for (const SetOf<Player> group : groups_) target = std::max(target, strength(group, hardest));
    RungByPlayer positions{};
    for (const SetOf<Player> group : groups_) {
      int rung = hardest;
      while (rung < whole_.last_rung() && strength(group, rung) + strength(group, rung + 1) < 2 * target)
        ++rung;
      for (const Player player : group) positions[player] = rung;
    }
    return positions;
  }

  /// Plays, levels the table by a model of those games, and does so again until it comes back to where it has
  /// been.
  [[nodiscard]] Choice walk_to_even(int hardest, WorkDone& work) const {
    Choice next{hardest};
    next.positions.items.fill(hardest);
    std::vector<Choice> tried;
    while (tried.size() < 8 && std::ranges::count(tried, next.positions, &Choice::positions) == 0) {
      const Probe found = probe(variant_, next.positions, games_to_walk_by, work);
      next.ties = found.ties / found.games;
      next.cost = cost_of_fixed(next, found);
      tried.push_back(next);
      next.positions = leveled(TableModel(sides_, {&found, 1}, worth_), hardest);
    }
    // Of several that are hopeless alike, the last has gone furthest.
    return *std::ranges::min_element(tried.rbegin(), tried.rend(), {}, &Choice::cost);
  }

  /// Moves one group by one rung at a time, while that lowers the cost.
  [[nodiscard]] Choice descended(Choice best, const std::function<double(const Choice&)>& cost_of) const {
    best.cost = cost_of(best);
    std::vector<RungByPlayer> tried = {best.positions};
    for (double before = HUGE_VAL; best.cost < before;) {
      before = best.cost;
      for (const SetOf<Player> group : groups_) {
        for (const int way : {1, -1}) {
          Choice next = moved(best, group, way);
          if (std::ranges::count(tried, next.positions) > 0) continue;
          tried.push_back(next.positions);
          next.cost = cost_of(next);
          if (next.cost < best.cost) best = next;
        }
      }
    }
    return best;
  }

  /// Everyone then shifts so that someone is on the hardest rung. So not all have a head start.
  [[nodiscard]] Choice moved(Choice choice, SetOf<Player> group, int way) const {
    for (const Player player : group) choice.positions[player] += way;
    int lowest = whole_.last_rung() + 1;
    for (const Player side : sides_) lowest = std::min(lowest, choice.positions[side]);
    for (const Player player : everyone_in(run_))
      choice.positions[player] =
          std::min(choice.positions[player] + choice.hardest - lowest, whole_.last_rung());
    return choice;
  }

  [[nodiscard]] Choice polished(const Choice& rough) const {
    return descended(rough, [&](const Choice& choice) {
      Trial trial(whole_.at(choice.positions, variant_));
      trial.target = games_for(run_, games_to_polish_by);
      play_trials(runner_, {&trial, 1});
      Probe found{.games = 1};
      for (const Player side : sides_) found.wins[side] = wins_of(trial, index(side));
      return cost_of_fixed(choice, found);
    });
  }

  [[nodiscard]] Ladder ladder_of(const Choice& choice) const {
    Ladder ladder{{whole_.rungs.begin() + choice.hardest, whole_.rungs.end()}, choice.step};
    for (const Player player : everyone_in(run_))
      ladder.start[player] = choice.positions[player] - choice.hardest;
    return ladder;
  }

  [[nodiscard]] std::vector<SeasonOdds> seasons_at(std::span<const TableModel> models, const Choice& choice,
                                                   int seasons) const {
    const Ladder ladder = ladder_of(choice);
    std::vector<SeasonOdds> tables;
    for (const TableModel& model : models)
      tables.push_back(play_seasons(model, ladder, choice.hardest, seasons,
                                    derived_seed(run_.seed, SeedUse::posterior_draw, tables.size(), 2)));
    return tables;
  }

  [[nodiscard]] double cost_of_seasons(const Choice& choice, std::span<const TableModel> models) const {
    double sum = 0;
    for (const SeasonOdds& odds : seasons_at(models, choice, 32))
      sum += odds.gap + cost_of_lopsidedness * odds.lopsidedness;
    return sum / static_cast<double>(models.size()) + drawbacks_of(choice);
  }

  [[nodiscard]] SeasonForecast forecast(const Choice& choice, const Choice& fixed,
                                        const PlayedSeasons& played) const {
    constexpr int seasons = 200;
    const std::span full = std::span(played.models).first(played.full_tables);
    return forecast_from({seasons_at(full, choice, seasons), seasons_at(full, fixed, seasons),
                          seasons_at(std::span(played.models).subspan(full.size()), choice, seasons)},
                         groups_, run_);
  }

  [[nodiscard]] std::vector<Change> changes_to(const Choice& fixed, const Variant& baseline) const {
    std::vector<Change> changes;
    for (const Setting& setting : baseline.resolved_settings().settings) {
      if (!setting.about.role.handicap || !rungs_.all.front().contains(setting.key.back())) continue;
      const int player = setting.player();
      const Value& value = rungs_.all[fixed.positions[static_cast<Player>(player)]].at(setting.key.back());
      const bool is_none = value == rungs_.all[rungs_.level].at(setting.key.back());
      if (is_none ? !is_a_handicap(setting) : value == setting.value) continue;
      const std::string& name = run_.players[player].name;
      changes.push_back(
          {{{name == default_player_name(player) ? setting.key : keys::for_player(setting.key, name),
             is_none ? setting.fallback : value}}});
    }
    return changes;
  }

  const Variant& variant_;
  Runner& runner_;
  const RunSettings& run_ = variant_.run_settings();
  SetOf<Player> sides_ = one_of_each_team(everyone_in(run_), run_);
  std::vector<SetOf<Player>> groups_ = groups_of(variant_);
  Rungs rungs_;
  Ladder whole_;                     ///< From the hardest rung of all.
  std::vector<double> worth_ = {0};  ///< Of each, in log-odds.
};

}  // namespace

EvenedTable even_out(const Variant& baseline, const std::vector<std::string>& kinds,
                     const std::vector<Assignment>& rules, Runner& runner) {
  const Variant ruled = baseline.varying(rules);
  const Variant plain = ruled.with(ruled.name, without_handicaps(ruled, kinds));
  EvenedTable evened = LadderPlanner(plain, kinds, runner).plan(ruled);
  if (!rules.empty()) evened.changes.insert(evened.changes.begin(), {rules});
  return evened;
}

double games_to_even_out(const RunSettings& run) {
  return games_of_seasons(run, TableSet::search) + games_of_seasons(run, TableSet::test) +
         static_cast<double>(50 * games_for(run, games_to_walk_by) +
                             2 * run.players.size() * games_for(run, games_to_polish_by));
}

}  // namespace popsim
