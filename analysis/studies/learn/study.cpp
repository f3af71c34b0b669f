#include "analysis/studies/learn/study.h"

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
    if (player.settings.find(keys::trait::strategy) == nullptr)
      changes.push_back({keys::strategy_of(at), best});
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

/// What the players of a table win between them, in a game that ends. It is over 1 if there are teams.
double wins_a_game(const Trial& trial) {
  const Figures& figures = trial.tally.figures();
  Int128 shares = 0;
  for (const Player player : First<Player>(figures.players))
    shares += trial.tally.sum(figures.shares(player));
  return static_cast<double>(shares) / shares_per_win /
         static_cast<double>(trial.tally.games() - trial.tally.sum(Figure::unfinished));
}

auto player_of(const SharedPolicy& policy) {
  return [policy] { return std::make_unique<learn::PolicyAgent>(policy); };
}

/// `usual` has the same players, though perhaps not their strategies.
Match play_match(const SharedPolicy& policy, const Variant& variant, const Trial& usual, std::uint64_t games,
                 Runner& runner) {
  Environments table(variant, runner.options().threads);
  // Where a game may have no winner, no share is known beforehand.
  std::optional<double> fair;
  if (!usual.run_settings().is_cooperative && wins_a_game(usual) >= 1)
    fair = wins_a_game(usual) / usual.run_settings().player_count();
  const auto [win_rate, usual_win_rate, gain] = table.try_out(player_of(policy), {0, games}, runner, fair);
  return {variant.name, field_of(variant), games, win_rate, usual_win_rate, gain};
}

/// Those that the request adds, or else all that are in force.
std::vector<std::string> rules_in_question(const Variant& variant, const std::vector<std::string>& added) {
  std::vector<std::string> names;
  for (const RuleInForce& rule : variant.run_settings().house_rules) {
    if (added.empty() || std::ranges::count(added, rule.name) > 0) names.push_back(rule.name);
  }
  return names;
}

/// None if the game can't be played without the rules, or is then no longer cooperative.
std::vector<Variant> variants_without(const std::vector<std::string>& rules, std::vector<Variant> variants) {
  if (rules.empty()) return {};
  const bool was_cooperative = variants.front().run_settings().is_cooperative;
  try {
    for (Variant& variant : variants) {
      std::vector<Assignment> changes;
      for (const std::string& rule : rules_in_question(variant, rules))
        changes.push_back({keys::house_switch(rule), false});
      variant = variant.with(name_of(changes), changes);
    }
  } catch (const InputError&) {
    return {};
  }
  return variants.front().run_settings().is_cooperative == was_cooperative ? variants
                                                                           : std::vector<Variant>{};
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
              .cutoff = cutoff_for_stalling(experiment.variants)},
      rules_in_question_(rules_in_question(experiment.variants.front(), asked.experiment.added_rules)),
      without_rules_(variants_without(rules_in_question_, experiment.variants)) {
  for (const Variant& variant : experiment.variants) {
    const auto games = static_cast<std::int64_t>(trials.empty() ? budget_.whole_table : budget_.lesser_match);
    trials.emplace_back(variant.with(variant.name, {{keys::games, games}, {keys::precision, 0}}));
  }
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
  if (!without_rules_.empty()) result.control = learn_without_rules(result.matches.front(), runner);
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
  const std::uint64_t control = without_rules_.empty() ? 0 : budget_.games + budget_.match;
  return Study::games_left() +
         static_cast<double>(budget_.games + curve_points * budget_.curve_point + budget_.match +
                             budget_.observing + 2 * budget_.weighing + budget_.sheet +
                             lesser_matches * budget_.lesser_match + budget_.whole_table + control);
}

double LearnStudy::sample_further_work(const RunnerOptions& options) const {
  const double courses = without_rules_.empty() ? 1 : 2;
  return sample_learning(experiment.variants, courses * static_cast<double>(budget_.games), options,
                         course_.cutoff);
}

Training::Plan LearnStudy::plan() const {
  return {.games = course_.games, .self_play_games = course_.self_play_games, .cutoff = course_.cutoff};
}

void LearnStudy::train(Environments& table, Runner& runner) {
  course_.fair_share = wins_a_game(trials.front()) / trials.front().run_settings().player_count();
  Training& training = training_.emplace(experiment.variants, plan(), runner.options().threads);
  for (std::uint64_t point = 1; point <= curve_points; ++point) {
    // Most is learned early, so the points are closer there.
    training.advance_to(budget_.games * point * point / (curve_points * curve_points), runner);
    course_.policy = std::make_shared<const learn::Policy>(training.policy());
    const Environments::Tryout tryout =
        table.try_out(player_of(course_.policy), {0, budget_.curve_point}, runner, course_.fair_share);
    course_.curve.push_back({course_.policy->games, tryout.win_rate});
  }
}

std::vector<Match> LearnStudy::play_matches(Runner& runner) const {
  std::vector<Match> matches;
  const auto play_at = [&](const Variant& variant, const Trial& usual) {
    const std::uint64_t games = matches.empty() ? budget_.match : budget_.lesser_match;
    matches.push_back(play_match(course_.policy, variant, usual, games, runner));
  };
  for (const Trial& trial : trials) play_at(trial.variant, trial);
  const Trial& first = trials.front();
  for (const std::string& field : other_fields(trials))
    play_at(first.variant.with(first.variant.name, {{keys::strategy_of(keys::everyone), field}}), first);
  return matches;
}

Control LearnStudy::learn_without_rules(const Match& with_rules, Runner& runner) const {
  Training training(without_rules_, plan(), runner.options().threads);
  training.advance_to(course_.games, runner);
  const Match match = play_match(std::make_shared<const learn::Policy>(training.policy()),
                                 without_rules_.front(), trials.front(), budget_.match, runner);
  // Anyone can play as the field does, so a loss shows only that learning fell short.
  const auto gain_of = [](const Match& each) { return shifted(each.gain, std::max(0.0, -each.gain.value)); };
  return {rules_in_question_, match, independent_sum(gain_of(with_rules), gain_of(match), -1)};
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
  result.sheet = choose_lines(habits, result.matches.front().gain.value);
  if (!result.sheet.empty()) {
    const auto adopter = [&] { return adopter_of(habits, course_.policy); };
    result.win_rate_with_sheet =
        table.try_out(adopter, fresh(budget_.sheet), runner, course_.fair_share).win_rate;
  }
  // Last, since their order says which habit is behind a departure.
  std::ranges::stable_sort(habits, std::greater(), [](const Habit& habit) { return habit.worth.value; });
}

}  // namespace popsim
