#include "analysis/studies/common/choices.h"

#include "analysis/studies/common/training.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Counts who gets choices, and the work of a game. It leaves the moves to the players.
class OfferCensus final : public Agent {
 public:
  static constexpr int games = 128;

  explicit OfferCensus(const Variant& variant) {
    Environments table(variant, 1);
    for (int game = 0; game < games; ++game)
      steps += table.play(0, Chance(0, game), *this, table.everyone()).length;
  }

  std::optional<int> choose(DecisionPoint& point, Random&) override {
    ++decisions_;
    offers_[point.player()] += static_cast<int>(!point.rule().empty());
    script_calls_ = point.script_calls();
    return std::nullopt;
  }

  /// One who seldom gets a choice would hide what the others gain by it.
  [[nodiscard]] std::vector<Player> choosers_among(SetOf<Player> players) const {
    std::vector<Player> choosers;
    for (const Player player : players) {
      if (2 * offers_[player] > std::ranges::max(offers_.items)) choosers.push_back(player);
    }
    return choosers;
  }

  /// Of one game, on one core. The weights were fitted to runs of the three games.
  [[nodiscard]] std::uint64_t nanoseconds() const {
    return 1 + (200 * steps + 300 * decisions_ + 900 * script_calls_) / games;
  }

  std::uint64_t steps = 0;

 private:
  ByPlayer<int> offers_{};
  std::uint64_t decisions_ = 0;
  std::uint64_t script_calls_ = 0;
};

/// A request for few games may be of players who are slow, as those who search are.
std::uint64_t games_to_learn_choices(const Trial& trial, const OfferCensus& census) {
  constexpr std::uint64_t budget = 5'000'000'000;  // nanoseconds
  const std::uint64_t thousands = std::clamp<std::uint64_t>(budget / census.nanoseconds() / 1000, 1, 100);
  return std::min(1000 * thousands, 2 * trial.tally.games());
}

}  // namespace

bool offers_choices(const Trial& trial) {
  return !is_stalled(trial.tally) &&
         std::ranges::any_of(trial.run_settings().house_rules, &RuleInForce::has_choices);
}

std::optional<ChoiceGain> find_choice_gain(const Trial& trial, SetOf<Player> players, Runner& runner) {
  if (!offers_choices(trial)) return std::nullopt;
  if (trial.variant.setup->environment()->layout == nullptr)
    return ChoiceGain{.trial = &trial, .obstacle = "the game declares no features to learn from"};
  // The progress can't foresee these games, so they are counted last.
  Runner aside({.threads = runner.options().threads, .stop = runner.options().stop});
  ChoiceGain found{&trial};
  try {
    const OfferCensus census(trial.variant);
    Environments table(trial.variant, aside.options().threads);
    table.in_turn = census.choosers_among(players);
    if (table.in_turn.empty()) return std::nullopt;

    found.games = games_to_learn_choices(trial, census);
    // Another answer than the habit may drag a game out.
    const auto cutoff = static_cast<int>(1 + 10 * census.steps / OfferCensus::games);
    Training training(
        {&trial.variant, 1},
        {.games = found.games, .self_play_games = 0, .cutoff = cutoff, .choosers = table.in_turn},
        aside.options().threads);
    training.advance_to(found.games, aside);
    const auto policy = std::make_shared<learn::Policy>(training.policy());
    policy->mixes_moves = false;  // The others don't adapt, so there is no one to keep guessing.
    found.tryout = table.try_out(
        [&] { return std::make_unique<ChoicesOnly<learn::PolicyAgent>>(learn::PolicyAgent(policy)); },
        {0, (found.games + 3) / 4}, aside);
  } catch (const RunError& error) {
    found.obstacle = error.what();
  }
  runner.count(aside.work_done(), 0);
  return found;
}

}  // namespace popsim
