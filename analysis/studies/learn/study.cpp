#include "analysis/studies/learn/study.h"

#include <fmt/core.h>

#include "analysis/studies/common/request.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

constexpr std::uint64_t curve_points = 10;

/// Players who are given no strategy play the best that was written by hand.
Variant with_a_field(const Variant& variant) {
  const std::string best = variant.run_settings().game->strategy_for(StrategyInfo::Role::best_by_hand);
  std::vector<Assignment> changes;
  for (int at = 0; const GivenPlayer& player : variant.draft.players(variant.info().usual_players)) {
    if (player.settings.find("strategy") == nullptr) changes.push_back({keys::strategy_of(at), best});
    ++at;
  }
  return variant.with(variant.name, changes);
}

std::string field_of(const Variant& variant) {
  std::vector<std::string> strategies;
  for (const Entrant& player : variant.run_settings().players) add_once(strategies, player.strategy);
  return strategies.size() == 1 ? strategies.front() : "the mix of " + listed(strategies, "and");
}

/// The built-in strategies that it is measured against too, unless there are variants to measure it in.
std::vector<std::string> other_fields(std::span<const Trial> trials) {
  if (trials.size() > 1) return {};
  const Variant& variant = trials.front().variant;
  using enum StrategyInfo::Role;
  std::vector<std::string> fields;
  for (const StrategyInfo::Role role : {usual, best_by_hand, strongest})
    add_once(fields, variant.run_settings().game->strategy_for(role));
  std::erase(fields, field_of(variant));
  return fields;
}

/// What a player of this table wins, on average, of the games that end. It takes playing only where teams are
/// of different sizes.
double mean_fair_share(const Trial& trial) {
  const RunSettings& run = trial.run_settings();
  const Figures& figures = trial.tally.figures();
  double wins = 0;
  for (const Player player : First<Player>(figures.players))
    wins += static_cast<double>(trial.tally.sum(figures.shares(player))) / shares_per_win;
  const auto finished = static_cast<double>(trial.tally.games() - trial.tally.sum(Figure::unfinished));
  return run.team_count() == run.player_count() ? fair_share(trial) : wins / finished / figures.players;
}

Experiment load_for_learning(const Catalog& catalog, ExperimentRequest wanted) {
  const auto load = [&] {
    Experiment experiment = Experiment::load(wanted, catalog);
    check_one_game(experiment, "learn");
    for (Variant& variant : experiment.variants) variant = with_a_field(variant);
    return experiment;
  };
  const Experiment as_given = load();
  check_can_be_learned(as_given.variants.front());
  wanted.usual_games = usual_games_to_learn_from(as_given.variants);
  return load();
}

}  // namespace

LearnStudy::LearnStudy(const Catalog& catalog, const Request& asked)
    : Study(asked, load_for_learning(catalog, asked.experiment)),
      budget_(experiment.variants),
      course_{.field = field_of(experiment.variants.front()),
              .games = budget_.games,
              .cutoff = cutoff_for_stalling(experiment.variants)} {
  for (const Variant& variant : experiment.variants) {
    const auto games = static_cast<std::int64_t>(trials.empty() ? budget_.whole_table : budget_.lesser_match);
    trials.emplace_back(variant.with(variant.name, {{keys::games, games}, {keys::precision, 0}}));
  }
  experiment.notes.push_back(fmt::format("Learning from {}.", counted(budget_.games, "game")));
  warning_without_files = {"what is learned will not be saved. To keep the learned player, add `out` DIR."};
  own_files = {"learned.json"};
  seats_its_own_players_ = true;
  if (asked.learns_against) derived_options["against"] = Value::List{true};
  // Only a stalling field itself can teach how to outlast it. Self-play still comes first: against a strong
  // field, a player who knows nothing wins no game, and so learns nothing.
  course_.self_play_games = asked.learns_against || course_.cutoff ? budget_.games / 3 : budget_.games;
}

LearnResult LearnStudy::run(Runner& runner) {
  play_planned(runner);
  const auto seldom_ends = [](const Trial& trial) {
    return 10 * trial.tally.sum(Figure::unfinished) > Int128{9} * trial.tally.games();
  };
  if (std::ranges::any_of(trials, seldom_ends)) return {results_of(trials, runner)};

  Environments table(trials.front().variant, runner.options().threads);
  train(table, runner);
  LearnResult result{.course = course_, .matches = play_matches(runner)};
  if (result.matches.front().shows_a_gain()) find_habits(result, table, runner);

  field_and_learned_ = {trials.front(), Trial(played_by(*course_.policy, table.variant, "learned players"))};
  play_learned_trials(runner, std::span(field_and_learned_).last(1));
  for (Trial& trial : field_and_learned_) trial.variant.varied.clear();
  Trial& field = field_and_learned_.front();
  field.variant.name = course_.field;
  const Trial& learned = field_and_learned_.back();
  const std::vector<Measure> measures = shared_measures(learned, field);
  const double confidence = bonferroni(static_cast<double>(measures.size()), learned.confidence);
  for (const Measure& measure : measures)
    result.differences.push_back(difference_in(learned, field, measure, Tolerances(), confidence));
  result.results = results_of(field_and_learned_, runner);
  return result;
}

std::optional<Course> LearnStudy::salvage() const {
  if (!training_) return std::nullopt;
  Course course = course_;
  course.policy = std::make_shared<const learn::Policy>(training_->policy());
  return course.policy->games == 0 ? std::nullopt : std::optional(course);
}

double LearnStudy::games_left() const {
  const std::size_t lesser_matches = trials.size() - 1 + other_fields(trials).size();
  return Study::games_left() +
         static_cast<double>(budget_.games + curve_points * budget_.curve_point + budget_.match +
                             budget_.observing + 2 * budget_.weighing + budget_.sheet +
                             lesser_matches * budget_.lesser_match + budget_.whole_table);
}

double LearnStudy::sample_further_work(const RunnerOptions& options) const {
  return sample_learning(experiment.variants, static_cast<double>(budget_.games), options, course_.cutoff);
}

void LearnStudy::train(Environments& table, Runner& runner) {
  course_.fair_share = mean_fair_share(trials.front());
  const Training::Plan plan{
      .games = course_.games, .self_play_games = course_.self_play_games, .cutoff = course_.cutoff};
  Training& training = training_.emplace(experiment.variants, plan, runner.options().threads);
  for (std::uint64_t point = 1; point <= curve_points; ++point) {
    // Most is learned early, so the points are closer there.
    training.advance_to(budget_.games * point * point / (curve_points * curve_points), runner);
    course_.policy = std::make_shared<const learn::Policy>(training.policy());
    course_.curve.push_back(
        {course_.policy->games, lone_win_rate(course_.policy, table, {0, budget_.curve_point}, runner)});
  }
}

std::vector<Match> LearnStudy::play_matches(Runner& runner) const {
  std::vector<Match> matches;
  const auto play_at = [&](const Variant& variant, const Trial& usual) {
    Environments table(variant, runner.options().threads);
    const std::uint64_t games = matches.empty() ? budget_.match : budget_.lesser_match;
    matches.push_back({variant.name, field_of(variant), games,
                       lone_win_rate(course_.policy, table, {0, games}, runner), mean_fair_share(usual)});
  };
  for (const Trial& trial : trials) play_at(trial.variant, trial);
  const Trial& first = trials.front();
  for (const std::string& field : other_fields(trials))
    play_at(first.variant.with(first.variant.name, {{keys::strategy_of(keys::everyone), field}}), first);
  return matches;
}

/// The habits are chosen on some games, and then played together on others.
void LearnStudy::find_habits(LearnResult& result, Environments& table, Runner& runner) const {
  std::uint64_t next = budget_.match;
  const auto fresh = [&](std::uint64_t games) {
    next += games;
    return GameRange{next - games, next};
  };
  std::vector<Habit>& habits = result.habits;
  habits = observe_habits(course_.policy, table, fresh(budget_.observing), runner);
  weigh_habits(habits, course_.policy, table, fresh(budget_.weighing), runner);
  result.sheet = choose_lines(habits, result.matches.front().gain().value);
  if (!result.sheet.empty())
    result.win_rate_with_sheet = lone_win_rate(course_.policy, table, fresh(budget_.sheet), runner, habits);
  // Last, since their order says which habit is behind a departure.
  std::ranges::stable_sort(habits, std::greater(), [](const Habit& habit) { return habit.worth.value; });
}

}  // namespace popsim
