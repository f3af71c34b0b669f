#include "analysis/studies/review/checks.h"

#include <fmt/core.h>

#include "analysis/studies/common/cost.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/search.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

using Kind = Check::Kind;
using Topic = Check::Topic;

Goal at_least(std::string figure, double low) {
  return {.text = "", .metric = std::move(figure), .low = low};
}
Goal at_most(std::string figure, double high) {
  return {.text = "", .metric = std::move(figure), .high = high};
}

StrategyInfo strategy_with(StrategyInfo::Role role, const Game& game) {
  const std::vector<StrategyInfo> all = game.strategies();
  return *std::ranges::find(all, game.strategy_for(role), &StrategyInfo::name);
}

/// Lists a variant's checks. Every limit is declared here, and each is an opinion.
class Checklist {
 public:
  explicit Checklist(const Variant& variant)
      : given_(variant),
        keen_(strategy_with(StrategyInfo::Role::best_by_hand, *variant.run_settings().game)) {
    add_of_length();
    if (variant.run_settings().is_cooperative) return;
    add_of_winning();
    add_of_skill();
  }

  std::vector<Check> with(std::span<const Goal> goals) && {
    std::set<std::string> replaced;
    for (const Goal& goal : goals) {
      Goal wanted = goal.as_limit(given_);
      wanted.metric = figure_of(goal);
      if (std::ranges::none_of(checks_,
                               [&](const Check& check) { return check.limit.metric == wanted.metric; }))
        add_at_both(Topic::goal, Kind::metric, wanted, scale_of(goal, goal.measure_in(given_)));
      const bool is_first = replaced.insert(wanted.metric).second;
      for (Check& check : checks_) {
        Goal& limit = check.limit;
        if (limit.metric != wanted.metric) continue;
        limit.low = is_first ? wanted.low : std::max(limit.low, wanted.low);
        limit.high = is_first ? wanted.high : std::min(limit.high, wanted.high);
        // A minute over a limit of 8 is worse than one over 45.
        if (check.kind == Kind::metric)
          check.scale = std::min(check.scale, scale_of(limit, limit.measure_in(given_)));
        if (limit.low > limit.high)
          goal.origin.refuse("no value meets this and the goal before it; drop one");
      }
    }
    return std::move(checks_);
  }

 private:
  void add_of_length() {
    add_at_both(Topic::length, Kind::metric, {.text = "", .metric = "minutes", .low = 3, .high = 45}, 45);
    add_at_both(Topic::length, Kind::metric, at_most("minutes.p90", 60), 60);
    checks_.push_back({Topic::length, Kind::drag, at_most("drag", 1.25), 0.5, {{keen_.name}, {}}});
    add_at_both(Topic::stalling, Kind::metric, at_most("unfinished_rate", max_unfinished), max_unfinished);
  }

  void add_of_winning() {
    const double fair = fair_share(given_);
    // Where no one changes seats, a seat's edge is its player's.
    if (given_.run_settings().shuffles_seats)
      add_at_both(Topic::seats, Kind::metric, at_most("seat_gap", std::min(0.1, fair / 4)), fair / 2);
    add_at_both(Topic::players, Kind::unfairness, at_most("fair", even_within(given_)), 0.25);
    add_at_both(Topic::ties, Kind::no_sole_winner, at_most("tie_rate", 0.1), 0.2);
    add_at_both(Topic::runaway, Kind::metric, at_least("decided_at", 0.35), 0.35);
    add_at_both(Topic::runaway, Kind::metric, at_least("comeback_rate", fair / 10), fair / 5);
  }

  void add_of_skill() {
    const RunSettings& run = given_.run_settings();
    const double fair = 1.0 / run.player_count();
    const std::string simplest = run.game->strategy_for(StrategyInfo::Role::simplest);
    // To beat players who never answer a move shows nothing about the game.
    const StrategyInfo usual = strategy_with(StrategyInfo::Role::usual, *run.game);
    const std::string ordinary = usual.weakness ? usual.weakness->remedy : usual.name;
    if (simplest != keen_.name) {
      checks_.push_back({Topic::skill,
                         Kind::skill_gain,
                         at_least("skill_gain", fair / 5),
                         fair / 4,
                         {lone(keen_.name, simplest)}});
    }
    if (ordinary != keen_.name) {
      checks_.push_back(
          {Topic::skill, Kind::skill_wins, at_most("skill_wins", 0.95), 0.1, {lone(keen_.name, ordinary)}});
    }
    for (const StrategyInfo::OptionalMove& move : keen_.moves) {
      const auto among_keen = [&](Value::Map player) {
        player.try_emplace(keys::trait::strategy, keen_.name);
        return lone(player, keen_.name);
      };
      const TestTable always = among_keen(move.always);
      const TestTable never = among_keen(move.never);
      checks_.push_back({Topic::moves,
                         Kind::move_gain,
                         at_least(move.name + "_gain", fair / 50),
                         fair / 2,
                         {among_keen(move.with_care), always, never},
                         move.name});
      checks_.push_back({Topic::moves,
                         Kind::rote_gain,
                         at_most(move.name + "_rote_gain", fair / 4),
                         fair / 2,
                         {always, never},
                         move.name});
    }
  }

  void add_at_both(Topic topic, Kind kind, const Goal& limit, double scale) {
    for (const TestTable& table : {TestTable{}, TestTable{keen_.name}})
      checks_.push_back({topic, kind, limit, scale, {table}});
  }

  [[nodiscard]] TestTable lone(Value player, const std::string& field) const {
    Value::List equals(given_.run_settings().players.size(), field);
    equals.front() = std::move(player);
    return {"", std::move(equals)};
  }

  /// The name of a check's figure, or else of a metric.
  [[nodiscard]] std::string figure_of(const Goal& goal) const {
    for (const Check& check : checks_) {
      const std::string& name = check.limit.metric;
      if (check.kind == Kind::metric || check.kind == Kind::no_sole_winner) continue;
      if (!same_name(name, goal.metric)) continue;
      const auto is_no_share = [](double limit) { return std::isfinite(limit) && std::abs(limit) > 1; };
      if (check.kind != Kind::drag && (is_no_share(goal.low) || is_no_share(goal.high)))
        goal.origin.refuse(name + " is a share of the wins; write a quarter as 0.25 or 25%");
      return name;
    }
    try {
      return goal.measure_in(given_).name;
    } catch (const InputError&) {
      std::vector<std::string> figures;
      for (const Check& check : checks_) add_once(figures, check.limit.metric);
      const std::string meant = nearest(goal.metric, figures);
      if (same_name(meant, goal.metric) || !is_near_miss(goal.metric, meant)) throw;
      goal.origin.refuse(fmt::format("unknown figure {}; did you mean {}?", excerpt(goal.metric), meant));
    }
  }

  Trial given_;
  StrategyInfo keen_;
  std::vector<Check> checks_;
};

/// The most that the first player wins at any of the other tables, less at the last.
Estimate best_gain(std::span<const Trial* const> trials, double confidence) {
  const Trial& without = *trials.back();
  Estimate best{-1, -1, -1};
  for (const Trial* trial : trials.first(trials.size() - 1)) {
    const Estimate gain = paired_difference(trial->tally, lone_win_rate(*trial), without.tally,
                                            lone_win_rate(without), confidence);
    best = {std::max(best.value, gain.value), std::max(best.low, gain.low), std::max(best.high, gain.high)};
  }
  return best;
}

Estimate figure_in(std::span<const Trial* const> trials, const Check& check, double confidence) {
  const Trial& trial = *trials.front();
  const auto minutes = [&](const Trial& of) {
    return estimate(of.tally, common_metric(of, Figure::seconds), confidence);
  };
  switch (check.kind) {
    case Kind::metric: return check.limit.estimate_in(trial, confidence);
    case Kind::unfairness: return estimate(trial.tally, unfairness_of(trial), confidence);
    case Kind::no_sole_winner: {
      const auto games = static_cast<double>(trial.tally.games());
      const auto ties = static_cast<double>(trial.tally.sum(Figure::tie));
      return rate_interval(ties + std::round(share_won_by_no_one(trial) * games), games, confidence);
    }
    case Kind::drag: {
      const Estimate keen = minutes(trial);
      const Estimate given = minutes(*trials.back());
      return given.low > 0 ? Estimate{keen.value / given.value, keen.low / given.high, keen.high / given.low}
                           : Estimate{};
    }
    case Kind::skill_gain:
      return shifted(estimate(trial.tally, lone_win_rate(trial), confidence), -fair_share(trial));
    case Kind::skill_wins: return estimate(trial.tally, lone_win_rate(trial), confidence);
    case Kind::move_gain:
    case Kind::rote_gain: break;
  }
  return best_gain(trials, confidence);
}

std::string key_of(const TestTable& table) { return table.strategy + to_toml(table.equals); }

}  // namespace

Variant TestTable::under(const Variant& rules) const {
  if (!equals.empty())
    return rules.with_equals(rules.name, equals).with(rules.name, {{keys::seating, "shuffle"}});
  if (strategy.empty()) return rules;
  std::vector<Assignment> changes = rules.varied;
  changes.push_back(everyone_plays(strategy));
  return rules.varying(changes);
}

TestTable keen_table(const Variant& variant) {
  return {variant.run_settings().game->strategy_for(StrategyInfo::Role::best_by_hand)};
}

std::vector<Check> checks_for(const Variant& variant, std::span<const Goal> goals) {
  return Checklist(variant).with(goals);
}

void Playtest::plan(const TestTable& table, std::uint64_t games) {
  constexpr std::uint64_t fewest_games = 32;
  const auto [entry, is_new] = tables_.try_emplace(key_of(table));
  std::optional<Planned>& planned = entry->second;
  if (is_new) {
    try {
      const Variant& variant = trials_.emplace_back(table.under(rules_)).variant;
      planned = {trials_.size() - 1,
                 usual_seconds_ / std::max(usual_seconds_, TableCost::of(variant).seconds)};
      trials_.back().target = 0;
    } catch (const InputError&) {
      return;
    }
  }
  if (!planned) return;
  Trial& trial = trials_[planned->trial];
  const auto affordable = static_cast<std::uint64_t>(planned->share_of_games * static_cast<double>(games));
  trial.target = std::min(std::max({trial.target, affordable, std::min(games, fewest_games)}),
                          rules_.run_settings().games);
}

void Playtest::plan(const Check& check, std::uint64_t games) {
  for (const TestTable& table : check.tables) plan(table, games);
}

const Trial* Playtest::trial_at(const TestTable& table) const {
  const std::optional<Planned>& planned = tables_.at(key_of(table));
  return planned ? &trials_[planned->trial] : nullptr;
}

CheckResult Playtest::finding(const Check& check, double confidence) const {
  CheckResult finding{.check = &check, .severity = miss_of(check.limit, {}, check.scale)};
  std::vector<const Trial*> trials;
  for (const TestTable& table : check.tables) {
    const Trial* trial = trials.emplace_back(trial_at(table));
    if (trial == nullptr || (is_stalled(trial->tally) && check.topic != Topic::stalling)) return finding;
  }
  const Estimate widened = figure_in(trials, check, confidence);
  return {&check, figure_in(trials, check, usual_confidence), judge(check.limit, widened),
          miss_of(check.limit, widened, check.scale), trials.front()->tally.games()};
}

}  // namespace popsim
