#include "analysis/studies/common/cost.h"

#include "analysis/studies/common/training.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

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
  return GameCost::of(
      variant.with("", {{{"players", "all", "strategy"}, variant.run_settings().game->strategy_for(role)}}));
}

}  // namespace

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
