#include "sim/policy/learner.h"

#include <cmath>

#include "sim/play/ending.h"

namespace popsim::learn {
namespace {

// These were chosen by trial, on the three built-in games.
constexpr float first_rate = 0.007F;  ///< It falls to 0 over the course.
constexpr float actor_lambda = 0.5F;  ///< How far an advantage looks ahead, per decision of the player's own.
constexpr float critic_lambda = 0.6F;

/// For keeping moves open, in wins per nat. Where moves must be mixed, some of it stays to the end, since
/// self-play otherwise goes round in circles: bluff, call, stop bluffing, stop calling.
float entropy_bonus(const Policy& policy, float left) {
  return policy.mixes_moves ? 0.002F + 0.004F * left : 0.003F * left;
}

/// A move this much rarer than the likeliest is never tried, which saves its share of the gradient.
constexpr float negligible = 5e-4F;

/// The share of a house rule's choices that are answered at random. An answer may lead where the critic has
/// never been, and if its first guess rules that answer out, it never learns better.
float exploration(float left) { return 0.3F * left; }

void randomize(Network& network, Random& random) {
  for (Row& row : network.rows) {
    for (float& weight : row.of) weight = 0.2F * static_cast<float>(random.uniform() - 0.5);
  }
  for (int unit = 0; float& weight : network.rows.back().of) weight = unit++ % 2 == 0 ? 0.25F : -0.25F;
}

}  // namespace

Learner::Learner(Policy blank, std::uint64_t seed)
    : policy_(std::move(blank)),
      critic_(*policy_.layout),
      actor_steps_(critic_),
      critic_steps_(critic_),
      actor_gradients_(parts, Gradient(critic_.rows.size())),
      critic_gradients_(actor_gradients_),
      entropy_bonus_(entropy_bonus(policy_, 1)),
      exploration_(exploration(1)) {
  Random random = Chance(seed, 0).random(Stream::seating);
  randomize(policy_.network, random);
  randomize(critic_, random);
}

void Learner::end_batch(std::uint64_t games, double progress) {
  const auto left = static_cast<float>(1 - progress);
  actor_steps_.step(policy_.network, actor_gradients_, first_rate * left);
  critic_steps_.step(critic_, critic_gradients_, first_rate * left);
  entropy_bonus_ = entropy_bonus(policy_, left);
  exploration_ = exploration(left);
  policy_.games += games;
}

Policy Learner::policy() const {
  Policy policy = policy_;
  for (std::size_t row = 0; row < policy.network.rows.size(); ++row) {
    // A fact that never came up should count for nothing, and not for its random start.
    for (float& weight : policy.network.rows[row].of)
      weight =
          actor_steps_.has_moved(row) ? std::round(weight * Policy::weight_parts) / Policy::weight_parts : 0;
  }
  return policy;
}

std::optional<int> TrainingAgent::choose(DecisionPoint& point, Random& random) {
  if (steps_taken_ == steps_.size()) steps_.emplace_back();
  Step& step = steps_[steps_taken_++];
  step.player = point.player();
  point.observe(learner_.policy_.rules, step.observation);
  step.scores.resize(step.observation.moves());
  step.chances.resize(step.observation.moves());
  learner_.policy_.network.score_moves(step.observation, step.scores);
  softmax(step.scores, step.chances, negligible);
  if (!point.rule().empty()) {
    const float even = 1 / static_cast<float>(step.chances.size());
    for (float& chance : step.chances) chance += learner_.exploration_ * (even - chance);
  }
  step.chosen = sample(step.chances, random);
  return step.chosen;
}

void TrainingAgent::learn(const Episode& episode, int part) {
  ByPlayer<float> actor_returns{};
  for (const Player player : First<Player>(max_players))
    actor_returns[player] = static_cast<float>(episode.win_shares[player]) / shares_per_win;
  ByPlayer<float> critic_returns = actor_returns;

  while (steps_taken_ > 0) {
    Step& step = steps_[--steps_taken_];
    float& actor_return = actor_returns[step.player];
    float& critic_return = critic_returns[step.player];
    const float value =
        learner_.critic_.fit_chance(step.observation, critic_return, learner_.critic_gradients_[part]);
    teach_actor(step, actor_return - value, learner_.actor_gradients_[part]);
    actor_return = value + actor_lambda * (actor_return - value);
    critic_return = value + critic_lambda * (critic_return - value);
  }
}

/// The gradient of advantage × the log chance of the chosen move + bonus × entropy.
void TrainingAgent::teach_actor(Step& step, float advantage, Gradient& gradient) const {
  if (step.chances[step.chosen] == 1) return;
  float mean_score = 0;
  for (std::size_t move = 0; move < step.scores.size(); ++move)
    mean_score += step.chances[move] * step.scores[move];
  std::vector<float>& slopes = step.scores;
  for (int move = 0; move < std::ssize(slopes); ++move) {
    const float chance = step.chances[move];
    const float surprise = static_cast<float>(move == step.chosen) - chance;
    slopes[move] = advantage * surprise - learner_.entropy_bonus_ * chance * (step.scores[move] - mean_score);
  }
  learner_.policy_.network.add_move_gradients(step.observation, slopes, gradient);
}

}  // namespace popsim::learn
