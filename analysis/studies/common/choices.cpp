#include "analysis/studies/common/choices.h"

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/cost.h"
#include "analysis/studies/common/training.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

/// Counts who gets choices, and the steps of the games. It leaves the moves to the players.
class OfferCensus final : public Agent {
 public:
  static constexpr int games = 128;

  explicit OfferCensus(const Variant& variant) {
    Environments table(variant, 1);
    for (int game = 0; game < games; ++game)
      steps += table.play(0, Chance(0, game), *this, table.everyone()).length;
  }

  std::optional<int> choose(DecisionPoint& point, Random&) override {
    offers_[point.player()] += static_cast<int>(!point.rule().empty());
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

  std::uint64_t steps = 0;

 private:
  ByPlayer<int> offers_{};
};

}  // namespace

ChoicePractice::ChoicePractice(const Trial& trial) {
  constexpr double budget = 0.4 * usual_core_seconds;
  constexpr double learning_a_step = 300e-9;
  constexpr double learning_an_offer = 400e-9;
  // An agent's game can't start over, so Lua runs its moments.
  constexpr double interpreting_a_call = 500e-9;
  const TableCost cost = TableCost::of(trial.variant);
  seconds_a_game = cost.seconds + learning_a_step * cost.steps + learning_an_offer * cost.offers +
                   interpreting_a_call * cost.script_calls;
  // A request for few games must stay quick.
  const std::uint64_t played = trial.tally.games() > 0 ? trial.tally.games() : trial.run_settings().games;
  games = std::min(games_within(budget, 1.5 * seconds_a_game, 1000, 100'000), 2 * played);
}

bool offers_choices(const Trial& trial) {
  return !is_stalled(trial.tally) &&
         std::ranges::any_of(trial.run_settings().house_rules, &RuleInForce::has_choices);
}

std::optional<ChoiceGain> find_choice_gain(const Trial& trial, SetOf<Player> players, std::uint64_t games,
                                           Runner& runner) {
  if (!offers_choices(trial)) return std::nullopt;
  if (trial.variant.setup->environment()->layout == nullptr)
    return ChoiceGain{.trial = &trial, .obstacle = "the game declares no features to learn from"};
  ChoiceGain found{&trial, games};
  try {
    const OfferCensus census(trial.variant);
    Environments table(trial.variant, runner.options().threads);
    table.in_turn = census.choosers_among(players);
    if (table.in_turn.empty()) return std::nullopt;

    // Another answer than the habit may drag a game out.
    const auto cutoff = static_cast<int>(1 + 10 * census.steps / OfferCensus::games);
    Training training({&trial.variant, 1},
                      {.games = games, .self_play_games = 0, .cutoff = cutoff, .choosers = table.in_turn},
                      runner.options().threads);
    training.advance_to(games, runner);
    const auto policy = std::make_shared<learn::Policy>(training.policy());
    policy->mixes_moves = false;  // The others don't adapt, so there is no one to keep guessing.
    found.tryout = table.try_out(
        [&] { return std::make_unique<ChoicesOnly<learn::PolicyAgent>>(learn::PolicyAgent(policy)); },
        {0, (games + 3) / 4}, runner);
  } catch (const RunError& error) {
    found.obstacle = error.what();
  }
  return found;
}

}  // namespace popsim
