#include "analysis/studies/common/training.h"

#include <cmath>

#include "analysis/studies/common/trial.h"
#include "sim/base/words.h"
#include "sim/chance/seeds.h"
#include "sim/policy/policy_file.h"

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

std::vector<Environments> environments_of(std::span<const Variant> variants, std::optional<int> cutoff,
                                          int threads) {
  std::vector<Environments> all;
  for (const Variant& variant : variants)
    all.emplace_back(cutoff ? cut_off(variant, *cutoff) : variant, threads);
  return all;
}

learn::Policy blank_policy(std::span<const Variant> variants, const Environment& environment) {
  learn::Policy policy{variants.front().info().name, environment.layout, environment.needs_mixed_moves};
  for (const Variant& variant : variants) {
    learn::Conditions conditions = learn::conditions_in(variant.resolved_settings());
    if (std::ranges::count(policy.tables, conditions) == 0) policy.tables.push_back(std::move(conditions));
    for (const RuleInForce& rule : variant.run_settings().house_rules) add_once(policy.rules, rule.name);
  }
  return policy;
}

}  // namespace

Training::Training(std::span<const Variant> variants, Plan plan, int threads)
    : plan_(plan),
      // No run's seed has the top bit set.
      seed_(derived_seed(variants.front().run_settings().seed, SeedUse::training, plan.attempt) |
            std::uint64_t{1} << 63U),
      tables_(environments_of(variants, plan.cutoff, threads)),
      learner_(blank_policy(variants, tables_.front().for_next_game(0)), ~seed_),
      agents_(threads, learn::TrainingAgent(learner_)) {}

void Training::advance_to(std::uint64_t games, Runner& runner) {
  const auto play_part = [&](int thread, std::uint64_t part, GameRange range, WorkDone& work) {
    for (std::uint64_t game = range.first; game < range.end; ++game) {
      Environments& table = tables_[game % tables_.size()];
      const SetOf<Player> learning =
          game < plan_.self_play_games ? table.everyone() : table.lone_player(game / tables_.size());
      const Episode episode = table.play(thread, Chance(seed_, game), agents_[thread], learning);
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
  return variant.with(std::move(name), {{{"players", "all", "strategy"}, path}});
}

void play_learned_trials(Runner& runner, std::span<Trial> trials) {
  try {
    play_until_precise(runner, trials);
  } catch (const TrialFailed& failure) {
    fail_with_learner(failure);
  }
}

}  // namespace popsim
