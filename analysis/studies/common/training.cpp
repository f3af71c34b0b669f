#include "analysis/studies/common/training.h"

#include "analysis/studies/common/trial.h"
#include "sim/base/words.h"
#include "sim/chance/chance.h"
#include "sim/policy/policy_file.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// A longer course has larger batches, and so steadier steps, rather than more of them.
constexpr std::uint64_t usual_batches = 4000;
constexpr std::uint64_t smallest_batch = 16;
constexpr std::uint64_t largest_batch = 4096;

Variant cut_off(const Variant& variant, int cutoff) {
  const Key limit = split(variant.info().limit, '.');
  const bool is_longer = std::ranges::any_of(
      variant.resolved_settings().settings,
      [&](const Setting& setting) { return setting.key == limit && setting.value.number() > cutoff; });
  return is_longer ? variant.with(variant.name, {{limit, cutoff}}) : variant;
}

learn::Policy blank_policy(std::span<const Variant> variants) {
  const auto environment = variants.front().setup->environment();
  learn::Policy policy{variants.front().info().name, environment->layout, environment->needs_mixed_moves};
  for (const Variant& variant : variants) {
    learn::Conditions conditions = learn::conditions_in(variant.resolved_settings());
    if (std::ranges::count(policy.tables, conditions) == 0) policy.tables.push_back(std::move(conditions));
    for (const RuleInForce& rule : variant.run_settings().house_rules) add_once(policy.rules, rule.name);
  }
  return policy;
}

/// Counts what a learner would have to look at, and leaves the moves to the players.
class WorkCounter final : public Agent {
 public:
  std::optional<int> choose(DecisionPoint& point, Random&) override {
    point.observe({}, observation_);
    ++decisions;
    facts += observation_.all().size();
    script_calls = point.script_calls();
    return std::nullopt;
  }

  std::uint64_t decisions = 0;
  std::uint64_t facts = 0;
  std::uint64_t script_calls = 0;

 private:
  learn::Observation observation_;
};

/// Enough of them to judge by, evenly spread.
std::vector<Variant> sample_of(std::span<const Variant> variants) {
  const std::size_t samples = std::min<std::size_t>(variants.size(), 16);
  std::vector<Variant> sample;
  sample.reserve(samples);
  for (std::size_t at = 0; at < samples; ++at) sample.push_back(variants[at * variants.size() / samples]);
  return sample;
}

GameCost cost_among(StrategyInfo::Role role, const Variant& variant) {
  return GameCost::of(variant.with(
      "", {{keys::strategy_of(keys::everyone), variant.run_settings().game->strategy_for(role)}}));
}

}  // namespace

void check_can_be_learned(const Variant& variant) {
  if (variant.setup->environment()->layout != nullptr) return;
  throw InputError(variant.info().name +
                   " declares no features of its view, so no player can be learned; try popsim tournament");
}

Training::Training(std::span<const Variant> variants, Plan plan, int threads)
    : plan_(std::move(plan)),
      // No run's seed has the top bit set.
      seed_(derived_seed(variants.front().run_settings().seed, SeedUse::training, plan_.attempt) |
            std::uint64_t{1} << 63U),
      learner_(blank_policy(variants), ~seed_),
      agents_(threads, learn::TrainingAgent(learner_)) {
  for (const Variant& variant : variants) {
    Environments& table =
        tables_.emplace_back(plan_.cutoff ? cut_off(variant, *plan_.cutoff) : variant, threads);
    if (!plan_.choosers.empty()) table.in_turn = plan_.choosers;
  }
}

void Training::advance_to(std::uint64_t games, Runner& runner) {
  const auto play_part = [&](int thread, std::uint64_t part, GameRange range, WorkDone& work) {
    for (std::uint64_t game = range.first; game < range.end; ++game) {
      Environments& table = tables_[game % tables_.size()];
      const SetOf<Player> learning =
          game < plan_.self_play_games ? table.everyone() : table.lone_player(game / tables_.size());
      ChoicesOnly<Agent&> chooser(agents_[thread]);
      Agent& agent = plan_.choosers.empty() ? static_cast<Agent&>(agents_[thread]) : chooser;
      const Episode episode = table.play(thread, Chance(seed_, game), agent, learning);
      agents_[thread].learn(episode, static_cast<int>(part));
      ++work.games;
      work.steps += episode.length;
    }
  };
  constexpr std::uint64_t parts = learn::Learner::parts;
  const std::uint64_t batch =
      std::clamp(plan_.games / usual_batches / parts * parts, smallest_batch, largest_batch);
  while (played_ < std::min(games, plan_.games)) {
    const GameRange range{played_, std::min(played_ + batch, plan_.games)};
    play_in_parts(runner, range, parts, play_part);
    learner_.end_batch(range.size(), static_cast<double>(played_) / static_cast<double>(plan_.games));
    played_ = range.end;
  }
}

Variant played_by(const learn::Policy& policy, Variant variant, std::string name) {
  const std::string path = "/learned.json";
  variant.cache = std::make_shared<InputCache>(*variant.cache);
  learn::supply_policy(path, policy, *variant.cache);
  return variant.with(std::move(name), {{keys::strategy_of(keys::everyone), path}});
}

void play_learned_trials(Runner& runner, std::span<Trial> trials) {
  try {
    play_until_precise(runner, trials);
  } catch (const TrialFailed& failure) {
    fail_with_agent(failure);
  }
}

GameCost GameCost::of(const Variant& variant) {
  constexpr std::uint64_t games = 16;
  Environments table(variant, 1);
  WorkCounter counter;
  std::uint64_t steps = 1;
  try {
    for (std::uint64_t game = 0; game < games; ++game)
      steps += table.play(0, Chance(0, game), counter, table.everyone()).length;
  } catch (const RunError&) {
    return {};  // The study will meet the same fault, and say how to replay it.
  }
  // The weights were fitted to runs of the three games.
  return {static_cast<double>(600 * counter.decisions + 8 * counter.facts + 200 * steps +
                              900 * counter.script_calls) /
              games,
          static_cast<double>(steps) / games};
}

GameCost GameCost::of_learning(std::span<const Variant> variants) {
  const std::vector<Variant> sample = sample_of(variants);
  GameCost mean{0, 0};
  for (const Variant& variant : sample) {
    // Learners use as many kinds of move as good players do, but they don't stall where those do.
    const GameCost good = cost_among(StrategyInfo::Role::best_by_hand, variant);
    const double share =
        std::min(1.0, 2 * cost_among(StrategyInfo::Role::usual, variant).steps / good.steps) /
        static_cast<double>(sample.size());
    mean = {mean.nanoseconds + share * good.nanoseconds, mean.steps + share * good.steps};
  }
  return mean;
}

std::int64_t usual_games_to_learn_from(std::span<const Variant> variants, double share) {
  constexpr double budget = 130e9;
  constexpr double fewest = 2000;
  constexpr double most = 3e6;
  const double cost = GameCost::of_learning(variants).nanoseconds;
  const auto games = static_cast<std::int64_t>(std::max(fewest, share * std::min(budget / cost, most)));
  std::int64_t unit = 1;
  while (games / unit >= 100) unit *= 10;
  return games - games % unit;
}

std::optional<int> cutoff_for_stalling(std::span<const Variant> variants) {
  // As multiples of an ordinary game's length.
  constexpr double stalling = 8;
  constexpr double cutoff = 5;
  double longest = 0;
  bool stalls = false;
  for (const Variant& variant : sample_of(variants)) {
    const double ordinary = cost_among(StrategyInfo::Role::usual, variant).steps;
    longest = std::max(longest, ordinary);
    stalls = stalls || GameCost::of(variant).steps > stalling * ordinary;
  }
  return stalls ? std::optional(static_cast<int>(cutoff * longest)) : std::nullopt;
}

double sample_learning(std::span<const Variant> variants, double games, const RunnerOptions& options,
                       std::optional<int> cutoff) {
  Training training(variants, {.games = 1000, .cutoff = cutoff}, options.threads);
  Runner runner({.threads = options.threads, .stop = options.stop});
  training.advance_to(1000, runner);
  // By steps, since beginners take long over a game.
  return static_cast<double>(runner.work_done().steps) / (games * GameCost::of_learning(variants).steps);
}

}  // namespace popsim
