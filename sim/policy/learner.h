#pragma once

// Actor-critic policy gradient, with λ-returns and an entropy bonus. The actor scores moves, and the critic
// gives a view's log-odds of winning.

#include "sim/policy/policy.h"

namespace popsim::learn {

/// Learns in batches of games, during which the weights stand still. A batch has a fixed number of parts,
/// each with a gradient of its own. These are summed in order, so it doesn't matter which thread plays which
/// part.
class Learner {
 public:
  static constexpr int parts = 8;

  /// Starts from random weights, in place of the policy's own.
  Learner(Policy blank, std::uint64_t seed);

  /// Learns from the batch whose parts have all been played. `progress` goes from 0 to 1 over the whole
  /// course.
  void end_batch(std::uint64_t games, double progress);

  /// What has been learned so far, rounded as it is stored.
  [[nodiscard]] Policy policy() const;

 private:
  friend class TrainingAgent;

  Policy policy_;
  Network critic_;
  Adam actor_steps_;
  Adam critic_steps_;
  std::vector<Gradient> actor_gradients_;
  std::vector<Gradient> critic_gradients_;
  float entropy_bonus_;
  float exploration_;
};

/// Plays for a learner on one thread, drawing its moves by their scores.
class TrainingAgent final : public Agent {
 public:
  explicit TrainingAgent(Learner& learner) : learner_(learner) {}

  std::optional<int> choose(DecisionPoint& point, Random& random) override;

  /// Adds the game that has just ended to a part of the batch.
  void learn(const Episode& episode, int part);

 private:
  struct Step {
    Player player{};
    Observation observation;
    std::vector<float> scores;
    std::vector<float> chances;
    int chosen = 0;
  };

  void teach_actor(Step& step, float advantage, Gradient& gradient) const;

  Learner& learner_;
  std::vector<Step> steps_;  ///< Kept from game to game, for the sake of their memory.
  std::size_t steps_taken_ = 0;
};

}  // namespace popsim::learn
