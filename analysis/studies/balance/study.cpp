#include "analysis/studies/balance/study.h"

#include <fmt/core.h>

#include "analysis/experiment/design.h"
#include "analysis/studies/balance/rungs.h"
#include "analysis/studies/common/cost.h"
#include "analysis/studies/common/request.h"
#include "analysis/studies/common/rule_search.h"
#include "sim/base/numbers.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

void check_grid(const BalanceRequest& request) {
  const std::vector<Axis>& axes = request.experiment.axes;
  check_axes(axes);
  for (const Axis& axis : axes) {
    if (std::ranges::count(std::array{keys::game, keys::games, keys::seed, keys::precision}, axis.key()) > 0)
      axis.origin().refuse(axis.name() + " is no rule of a game, so it can't be balanced", Hint{"use `set`"});
  }
  if (!request.sample && grid_size(axes) > max_variants) {
    axes.back().origin().refuse(fmt::format("that makes {:.6g} candidates, and the limit is {}",
                                            grid_size(axes), with_commas(max_variants)),
                                sample_the_grid);
  }
}

std::vector<Goal> goals_of(const BalanceRequest& request) {
  std::vector<Goal> goals = request.requirements;
  goals.insert(goals.end(), request.goals.begin(), request.goals.end());
  if (request.experiment.axes.empty()) {
    const bool names_fair = std::ranges::any_of(goals, &Goal::is_fair);
    if (request.sample) throw InputError("a sample is of the settings that are varied", vary_something);
    if (!names_fair && request.goals.empty()) goals.insert(goals.begin(), Goal::parse("fair", {}));
  }
  if (request.bedtime) goals.push_back(*request.bedtime);
  if (!request.tried.empty() &&
      (!request.experiment.axes.empty() || std::ranges::all_of(goals, &Goal::is_fair))) {
    request.tried.front().origin().refuse(
        "house rules are searched only for a goal other than fair, with nothing varied",
        Hint{"to play with it throughout, use `rule`"});
  }
  if (goals.empty())
    throw InputError("balance needs something to aim for",
                     Hint{"add a goal such as `goal` fair, `goal` tie_rate=min or `goal` 'minutes<=20'"});
  return goals;
}

Experiment table_as_given(const Catalog& catalog, const BalanceRequest& request) {
  check_grid(request);
  ExperimentRequest wanted = request.experiment;
  if (std::exchange(wanted.axes, {}).empty()) wanted.usual_games = 100'000;
  Experiment experiment = Experiment::load(wanted, catalog);
  check_one_variant(experiment, "balance");
  if (Variant& table = experiment.variants.front();
      request.experiment.axes.empty() && !has_given_games(table)) {
    // A search plays about ten times its `games`.
    table = with_usual_games(
        table, games_within(2 * usual_core_seconds, 10 * TableCost::of(table).seconds, 2000, 100'000));
  }
  return experiment;
}

/// Whether a target is surely missed by over a tenth of itself, and for a share by over two points.
bool is_out_of_reach(const Goal& goal, const Trial& trial) {
  const Measure measure = goal.measure_in(trial);
  const Estimate found = estimate(trial.tally, measure);
  const double slack = std::max(std::abs(goal.low) / 10, measure.is_share() ? 0.02 : 0);
  return goal.as_limit(trial).is_target && goal.direction == 0 &&
         (found.high < goal.low - slack || found.low > goal.high + slack);
}

bool is_about_the_game(const Goal& goal, const Trial& trial) {
  return !goal.is_fair && goal.measure_in(trial).owner == Measure::Owner::no_one;
}

GoalCheck check_of(const Goal& goal, const Trial& trial) {
  return {&goal, judge(goal, trial), is_out_of_reach(goal, trial), goal.estimate_in(trial),
          goal.as_limit(trial)};
}

/// A goal about the game must hold for the ladder's seasons and the fixed handicaps alike. One about a player
/// is for the players as guessed.
GoalCheck check_of(const Goal& goal, const EvenedTable& evened, const Trial& fixed) {
  const SeasonForecast& season = evened.season;
  if (goal.is_fair) {
    return {&goal,      is_stalled(fixed.tally) ? Judgment::failed : season.judgment(),   false,
            season.gap, {.text = goal.text, .metric = goal.metric, .high = season.limit}, true};
  }
  if (!is_about_the_game(goal, fixed) || judge(goal, fixed) > judge(goal, evened.season_games))
    return check_of(goal, fixed);
  GoalCheck check = check_of(goal, evened.season_games);
  check.is_of_ladder = true;
  return check;
}

/// Lowers each upper limit that a season or the fixed handicaps passed, by more than that. Returns whether
/// there was any.
bool tighten(std::vector<Goal>& aims, std::span<const Goal> goals, const Trial& season_games,
             const Trial& fixed) {
  bool has_tightened = false;
  for (std::size_t at = 0; at < goals.size(); ++at) {
    const double found =
        std::max(goals[at].estimate_in(season_games).high, goals[at].estimate_in(fixed).high);
    const bool is_over = found > goals[at].high && found > 0;
    if (goals[at].is_target || !is_over) continue;
    aims[at].high *= 0.85 * goals[at].high / found;
    has_tightened = true;
  }
  return has_tightened;
}

/// Finite even for a share of 0 or 1.
double log_odds_of(double share) { return std::log((share + 0.002) / (1.002 - share)); }

int furthest_from_fair(const Trial& trial) {
  // Of two sides, that is the weaker.
  const auto oddness = [&](int player) {
    const double lead = log_odds_of(wins_of(trial, player)) - log_odds_of(fair_share(trial));
    return lead < 0 ? -1.1 * lead : lead;
  };
  int player = 0;
  for (int other = 1; other < trial.run_settings().player_count(); ++other)
    player = oddness(other) > oddness(player) ? other : player;
  return player;
}

/// The offer, and then the other candidates. Without its idle changes, the offer may be none of those.
std::vector<RankedCandidate> ranked(const BalanceResult& result, std::span<const std::size_t> ranking) {
  using enum Candidate::Status;
  const SearchSpace& space = *result.space;
  std::vector<RankedCandidate> rows;
  const Recommendation& offer = result.choice();
  if (result.is_met())
    rows.push_back({&offer.fresh, result.comes_near() ? best : nearest, size_of(offer.changes)});
  for (const std::size_t at : ranking) {
    const Trial& trial = space.trials[at];
    const Candidate& candidate = space.candidates[at];
    if (result.is_met() && trial.variant.name == offer.fresh.variant.name) {
      rows.front().trial = &trial;  // A grid's rows are all of the same games.
    } else {
      rows.push_back({&trial, candidate.status, size_of(candidate.changes)});
    }
  }
  return rows;
}

/// The search plays fitted players' central traits, but a requirement must hold over their whole range.
void judge_by_ranges(BalanceResult& result) {
  for (const RequirementCheck& check : result.results.requirements) {
    if (!check.is_of_range || check.judgment == Judgment::met) continue;
    result.judgment = std::max(result.judgment, Judgment::undecided);
    for (GoalCheck& each : result.goals) {
      if (each.goal->text == check.goal->text) each.judgment = check.judgment;
    }
  }
}

std::vector<std::string> rules_dropped(const Variant& given, const Variant& chosen) {
  std::vector<std::string> names;
  for (const RuleInForce& rule : given.run_settings().house_rules) {
    if (std::ranges::count(chosen.run_settings().house_rules, rule.name, &RuleInForce::name) == 0)
      names.push_back(rule.name);
  }
  return names;
}

std::optional<Goal> read_bedtime(OptionReader& options) {
  const std::optional<Value> minutes =
      options.text("bedtime", "MINUTES",
                   "nine games in ten must end within this time, which may take a time limit", Recorded::yes);
  if (!minutes) return std::nullopt;
  if (!(parse_number(to_plain(*minutes)).value_or(0) > 0))
    minutes->origin().refuse("give the minutes that a game may take, such as 20");
  return Goal::parse("minutes.p90<=" + to_plain(*minutes), minutes->origin());
}

}  // namespace

BalanceRequest BalanceRequest::read(OptionReader& options) {
  options.outdates("goal", "require");
  options.outdates("require", "goal");
  // The record of a search holds only where it starts, so it needs the axes too.
  return {
      StudyRequest::read(options, {.games = "games for a candidate (default 1M, and 100k without `vary`)",
                                   .axes_recorded = Recorded::yes}),
      options.parsed("goal", "GOAL",
                     "fair, METRIC=x (as near as can be), METRIC=max or min, METRIC=a..b, 'METRIC<=x' or "
                     "'METRIC>=x'",
                     Goal::parse, Recorded::yes),
      options.count("sample", 1, max_variants,
                    "search N combinations that spread evenly over the grid, not all of them", Recorded::yes),
      read_tried_rules(options),
      options.texts("handicaps", "KIND,...",
                    "the handicaps to offer, by their settings' names: row_size,handicap", Recorded::yes),
      read_bedtime(options)};
}

BalanceStudy::BalanceStudy(const Catalog& catalog, const Request& asked)
    : SearchStudy(asked, table_as_given(catalog, asked)),
      goals_(goals_of(asked)),
      tried_(asked.tried),
      is_of_rules_(asked.experiment.axes.empty() && std::ranges::none_of(goals_, &Goal::is_fair)),
      space_{experiment.variants.front()} {
  forecasts_ = true;
  own_files = {"best.toml", "nearest.toml", "lid.html"};
  if (const std::vector<Axis>& axes = asked.experiment.axes; axes.empty()) {
    if (!is_of_rules_)
      check_competitive(space_.baseline, "handicaps give each player a fair share of the wins");
    trials.emplace_back(space_.baseline);
    keep_tried_rules(*this, tried_);
  } else {
    SearchGrid grid =
        add_grid(space_, axes,
                 sample_grid(axes, asked.sample.value_or(max_variants), space_.baseline.run_settings().seed));
    axes_ = std::move(grid.axes);
    experiment.skipped = std::move(grid.skipped);
    trials = space_.trials;
  }
  if (is_of_handicaps()) {
    handicaps_ = offered_handicaps(space_.baseline, asked.handicaps);
    own_files.emplace_back("ladder.toml");
  } else if (!asked.handicaps.empty()) {
    asked.handicaps.front().origin().refuse(
        "handicaps are offered only for the goal fair, with nothing varied");
  }
  for (const Trial& trial : trials) {
    for (const Goal& goal : goals_) static_cast<void>(goal.measure_in(trial));
  }
}

double BalanceStudy::games_left() const {
  const RunSettings& run = space_.baseline.run_settings();
  const auto games = static_cast<double>(run.games);
  if (is_of_rules_) return rule_search_budget(run.games) + max_attempts * games;
  if (is_of_handicaps()) return 2 * games + games_to_even_out(run);
  return elimination_budget(trials.size(), run.games) +
         static_cast<double>(max_attempts + axes_.size()) * games;
}

BalanceResult BalanceStudy::run(Runner& runner) {
  if (is_of_handicaps()) return even_the_table(runner);
  if (is_of_rules_) add_rule_changes(space_, goals_, tried_, runner);
  found_ = search(runner, space_, goals_);

  BalanceResult result{&space_, axes_, found_.offer.get()};
  result.is_of_rules = is_of_rules_;
  const Trial& chosen = result.choice().fresh;
  if (!found_.is_met) result.judgment = std::max(Judgment::undecided, judge_all(goals_, chosen));
  for (const Goal& goal : goals_) result.goals.push_back(check_of(goal, chosen));
  result.results = results_of({&chosen, 1}, runner);
  judge_by_ranges(result);
  if (!is_of_rules_) result.dropped_rules = rules_dropped(experiment.variants.front(), chosen.variant);
  result.ranking = ranked(result, found_.ranking);
  if (result.choice().changes.empty()) {
    result.has_unproven_gain = size_of(space_.candidates[found_.ranking.front()].changes) > 0;
  } else if (const Trial* baseline = played_baseline(runner); baseline != nullptr) {
    result.baseline_stalls = is_stalled(baseline->tally);
    if (!result.baseline_stalls) result.before = baseline;
  }
  forget_unused_tallies();
  const Trial* before = result.same_players_before();
  result.least_fair_player = furthest_from_fair(before != nullptr ? *before : chosen);
  result.has_unproven_gain |=
      space_.candidates[found_.ranking.front()].status == Candidate::Status::not_confirmed && result.is_met();
  return result;
}

BalanceResult BalanceStudy::even_the_table(Runner& runner) {
  const Variant& baseline = space_.baseline;
  Trial& before = trials.front();
  std::vector<Goal> of_the_game;
  std::ranges::copy_if(goals_, std::back_inserter(of_the_game),
                       [&](const Goal& goal) { return is_about_the_game(goal, before); });
  // The rules are chosen at the table as given, and handicaps may then make a game longer.
  std::vector<Goal> aims = of_the_game;
  const auto attempt = [&](const Variant& table) {
    return even_out(table, handicaps_,
                    aims.empty() ? std::vector<Assignment>{} : rules_for(table, aims, tried_, runner),
                    runner);
  };
  EvenedTable& evened = evened_.emplace(attempt(baseline));
  // A test that has steered the aims is no longer unseen, so each further attempt has its own seeds.
  for (int number = 1;; ++number) {
    const Variant fixed = with_changes(baseline, evened.changes);
    found_.offer = std::make_unique<Recommendation>(
        Recommendation{fixed, evened.changes, Trial(on_fresh_seed(fixed, 2 * number - 1))});
    play_out(runner, found_.offer->fresh, number);
    if (number == max_attempts || !tighten(aims, of_the_game, evened.season_games, found_.offer->fresh))
      break;
    evened = attempt(on_fresh_seed(baseline, 2 * number));
  }
  const Trial& fresh = found_.offer->fresh;
  play_out(runner, before, 0);
  forget_unused_tallies();

  BalanceResult result{&space_, axes_, found_.offer.get()};
  result.evened = &evened;
  result.dropped_rules = rules_dropped(baseline, result.choice().variant);
  for (const Goal& goal : goals_)
    result.judgment =
        std::max(result.judgment, result.goals.emplace_back(check_of(goal, evened, fresh)).judgment);
  result.results = results_of({&fresh, 1}, runner);
  judge_by_ranges(result);
  using enum Candidate::Status;
  result.ranking = {
      {&fresh, result.is_met() && result.comes_near() ? best : nearest, size_of(evened.changes)}};
  if (!evened.changes.empty()) result.ranking.push_back({&before, dropped, 0});
  if (!is_stalled(before.tally)) result.before = &before;
  return result;
}

const Trial* BalanceStudy::played_baseline(Runner& runner) {
  const auto games = std::min<std::uint64_t>(space_.baseline.run_settings().games, 16'384);
  for (std::size_t at = 0; at < space_.trials.size(); ++at) {
    // The search may have dropped it after too few games to tell what it was like.
    const Trial& searched = space_.trials[at];
    const bool tells_enough =
        searched.tally.games() >= std::min(games, Pace{}.first_stage) || is_stalled(searched.tally);
    if (size_of(space_.candidates[at].changes) == 0 && tells_enough) return &searched;
  }
  Trial& trial = baseline_.emplace(space_.baseline);
  if (!can_measure(goals_, trial)) return nullptr;
  trial.target = games;
  play_trials(runner, {&trial, 1});
  return &trial;
}

}  // namespace popsim
