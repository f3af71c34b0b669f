// Learns one player, and measures what it gains, how, and what it does to the game.

#include <fmt/core.h>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/cost.h"
#include "analysis/studies/common/results_words.h"
#include "analysis/studies/common/studies.h"
#include "analysis/studies/common/training.h"
#include "analysis/studies/compare/compare.h"
#include "analysis/studies/learn/findings.h"
#include "analysis/studies/learn/request.h"
#include "sim/base/words.h"
#include "sim/learn/policy_file.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

constexpr std::uint64_t curve_points = 10;

/// The games of each measurement. Together they take about half as long as the learning.
struct Budget {
  explicit Budget(std::span<const Variant> variants)
      : games(variants.front().run_settings().games),
        tables(static_cast<double>(variants.size())),
        slowness(std::max(
            1.0, GameCost::of(variants.front()).steps / GameCost::of_learning(variants.first(1)).steps)) {}

  [[nodiscard]] std::uint64_t part(double one_in) const {
    return std::clamp<std::uint64_t>(std::llround(static_cast<double>(games) / one_in), 16, 1'000'000);
  }

  std::uint64_t games;
  double tables;
  double slowness;  ///< Of a field that drags its games out, when no learned player is there to end them.
  std::uint64_t match = part(8);
  std::uint64_t lesser_match =
      part(std::max(20.0, 5 * tables));  ///< Against another field, or in another variant.
  std::uint64_t whole_table = part(20 * slowness);
  std::uint64_t curve_point = part(100);
  std::uint64_t observing = std::min<std::uint64_t>(part(50), 10'000);
  std::uint64_t weighing = part(6 * slowness);  ///< Each is played twice.
  std::uint64_t named_habits = part(12 * slowness);
};

/// Players who are given no strategy play the best that was written by hand.
Variant with_a_field(const Variant& variant) {
  const std::string best = variant.run_settings().game->strategy_for(StrategyInfo::Role::best_by_hand);
  std::vector<Assignment> changes;
  for (int number = 1; const GivenPlayer& player : variant.draft.players(variant.info().usual_players)) {
    if (player.settings.find("strategy") == nullptr)
      changes.push_back({{"players", std::to_string(number), "strategy"}, best});
    ++number;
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

/// Its trials are the variants as their own players play them.
class LearnStudy final : public ConcludingStudy {
 public:
  LearnStudy(Experiment loaded, bool learns_against)
      : ConcludingStudy(std::move(loaded), [this](auto played) { return conclude_on(played); }),
        budget_(experiment.variants) {
    for (const Variant& variant : experiment.variants) {
      const auto games =
          static_cast<std::int64_t>(trials.empty() ? budget_.whole_table : budget_.lesser_match);
      trials.emplace_back(variant.with(variant.name, {{{"games"}, games}, {{"precision"}, 0}}));
    }
    experiment.notes.push_back(fmt::format("Learning from {}.", counted(budget_.games, "game")));
    warning_without_files = {"what is learned will not be saved. To keep the learned player, add `out` DIR."};
    if (learns_against) derived_options["against"] = Value::List{true};
    findings_.games = budget_.games;
    findings_.cutoff = cutoff_for_stalling(experiment.variants);
    findings_.step = experiment.variants.front().info().step;
    // Only a stalling field itself can teach how to outlast it. Self-play still comes first: against a strong
    // field, a player who knows nothing wins no game, and so learns nothing.
    findings_.self_play_games = learns_against || findings_.cutoff ? budget_.games / 3 : budget_.games;
  }

  void play(Runner& runner) override {
    ConcludingStudy::play(runner);
    const auto seldom_ends = [](const Trial& trial) {
      return 10 * trial.tally.sum(Figure::unfinished) > Int128{9} * trial.tally.games();
    };
    leaves_out_stalls = std::ranges::any_of(trials, seldom_ends);
    if (leaves_out_stalls) return;

    Arenas table(trials.front().variant, runner.options().threads);
    findings_.matches = {{table.variant().name,
                          field_of(table.variant()),
                          budget_.match,
                          {},
                          mean_fair_share(trials.front())}};
    const SharedPolicy policy = learn(table, runner);
    findings_.matches.front().win_rate = lone_win_rate(policy, table, {0, budget_.match}, runner);
    if (findings_.matches.front().shows_a_gain()) find_habits(policy, table, runner);
    play_lesser_matches(policy, runner);

    std::vector<Trial> after = {Trial(played_by(*policy, table.variant(), "learned players"))};
    play_learned_trials(runner, after);
    before_and_after_ = {trials.front(), after.front()};
    before_and_after_.front().variant.name = field_of(table.variant());
    for (Trial& trial : before_and_after_) trial.variant.varied.clear();
  }

  [[nodiscard]] double games_left() const override {
    const std::size_t lesser_matches = trials.size() - 1 + other_fields(trials).size();
    return ConcludingStudy::games_left() +
           static_cast<double>(budget_.games + curve_points * budget_.curve_point + budget_.match +
                               budget_.observing + 2 * budget_.weighing + budget_.named_habits +
                               lesser_matches * budget_.lesser_match + budget_.whole_table);
  }

  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override {
    return sample_learning(experiment.variants, static_cast<double>(budget_.games), options,
                           findings_.cutoff);
  }

  [[nodiscard]] std::optional<Answer> salvage() const override {
    if (!training_ || training_->policy().games == 0) return std::nullopt;
    const learn::Policy policy = training_->policy();
    Answer answer;
    answer.conclusions = {fmt::format("The player has learned from {} of {}, and was not measured.",
                                      with_commas(policy.games), counted(budget_.games, "game"))};
    answer.files.push_back(OutputFile::of("learned.json", learn::policy_text(policy)));
    add_learning_curve(answer, findings_);
    return answer;
  }

 protected:
  [[nodiscard]] std::span<const Trial> results() const override {
    return before_and_after_.empty() ? trials : before_and_after_;
  }

 private:
  SharedPolicy learn(Arenas& table, Runner& runner) {
    training_.emplace(
        experiment.variants,
        Training::Plan{
            .games = budget_.games, .self_play_games = findings_.self_play_games, .cutoff = findings_.cutoff},
        runner.options().threads);
    SharedPolicy policy;
    for (std::uint64_t point = 1; point <= curve_points; ++point) {
      // Most is learned early, so the points are closer there.
      training_->advance_to(budget_.games * point * point / (curve_points * curve_points), runner);
      policy = std::make_shared<const learn::Policy>(training_->policy());
      findings_.curve.push_back(
          {policy->games, lone_win_rate(policy, table, {0, budget_.curve_point}, runner)});
    }
    return policy;
  }

  /// The habits are chosen on some games, and then played together on others.
  void find_habits(const SharedPolicy& policy, Arenas& table, Runner& runner) {
    std::uint64_t next = budget_.match;
    const auto fresh = [&](std::uint64_t games) {
      next += games;
      return GameRange{next - games, next};
    };
    findings_.habits = observe_habits(policy, table, fresh(budget_.observing), runner);
    weigh_habits(findings_.habits, policy, table, fresh(budget_.weighing), runner);
    if (name_the_best(findings_.habits, findings_.matches.front().gain().value))
      findings_.win_rate_with_named =
          lone_win_rate(policy, findings_.habits, table, fresh(budget_.named_habits), runner);
  }

  void play_lesser_matches(const SharedPolicy& policy, Runner& runner) {
    const auto play_at = [&](const Variant& variant, const Trial& usual) {
      Arenas table(variant, runner.options().threads);
      findings_.matches.push_back({variant.name, field_of(variant), budget_.lesser_match,
                                   lone_win_rate(policy, table, {0, budget_.lesser_match}, runner),
                                   mean_fair_share(usual)});
    };
    const Trial& first = trials.front();
    for (const std::string& field : other_fields(trials))
      play_at(first.variant.with(first.variant.name, {{{"players", "all", "strategy"}, field}}), first);
    for (const Trial& trial : std::span(trials).subspan(1)) play_at(trial.variant, trial);
  }

  [[nodiscard]] Answer conclude_on(std::span<const Trial> played) const {
    Answer answer;
    if (!training_) {
      answer.conclusions = {"Nothing was learned, since hardly any game ends."};
      add_results(answer, played);
      return answer;
    }
    answer = Comparison{}.conclude(played);
    answer.hints = {
        {"To keep the learned player, add `out` DIR.", Hint::When::without_folder},
        {"To seat the learned player, give the path of learned.json as a strategy, as in `players`.",
         Hint::When::with_folder}};
    // They would be games of a player that no file holds yet.
    answer.examples.clear();
    answer.notes.emplace_back(
        "It cares only for winning, so once a game is as good as decided its moves mean little.");
    add_findings(answer, findings_);
    answer.files.push_back(OutputFile::of("learned.json", learn::policy_text(training_->policy())));
    return answer;
  }

  Budget budget_;
  std::optional<Training> training_;
  Findings findings_;
  std::vector<Trial> before_and_after_;
};

}  // namespace

std::unique_ptr<ConcludingStudy> learn_study(const Catalog& catalog, const LearnRequest& request) {
  const auto load = [&](const ExperimentRequest& wanted) {
    Experiment experiment = Experiment::load(wanted, catalog);
    check_one_game(experiment, "learn");
    for (Variant& variant : experiment.variants) variant = with_a_field(variant);
    return experiment;
  };
  const Experiment as_given = load(request.experiment);
  check_can_be_learned(as_given.variants.front());
  ExperimentRequest wanted = request.experiment;
  wanted.usual_games = usual_games_to_learn_from(as_given.variants);
  return std::make_unique<LearnStudy>(load(wanted), request.learns_against);
}

}  // namespace popsim
