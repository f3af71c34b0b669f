#include "sim/policy/policy.h"

#include "sim/base/work_meter.h"
#include "sim/chance/distributions.h"
#include "sim/play/decider.h"
#include "sim/policy/exponential.h"

namespace popsim::learn {
namespace {

/// Moves that look alike tie exactly. Always taking the first would pick on the low seats.
int best_of(std::span<const float> scores, Random& random) {
  // No branch depends on a score, since none could be foreseen.
  float highest = scores.front();
  for (const float score : scores) highest = std::max(highest, score);
  std::array<std::uint8_t, MoveList<int>::capacity + 1> best;
  int equals = 0;
  for (int move = 0; move < std::ssize(scores); ++move) {
    best[equals] = static_cast<std::uint8_t>(move);
    equals += static_cast<int>(scores[move] == highest);
  }
  return best[equals > 1 ? random.below(equals) : 0];
}

}  // namespace

void softmax(std::span<const float> scores, std::span<float> chances, float least) {
  const float highest = std::ranges::max(scores);
  const float lowest = highest + quick_log(least);
  float total = 0;
  for (std::size_t move = 0; move < scores.size(); ++move) {
    chances[move] = scores[move] < lowest ? 0 : exponential(scores[move] - highest);
    total += chances[move];
  }
  const float scale = 1 / total;
  for (float& chance : chances) chance *= scale;
}

int sample(std::span<const float> chances, Random& random) {
  auto left = static_cast<float>(random.uniform());
  int chosen = 0;
  for (int move = 0; move < std::ssize(chances) && left > 0; ++move) {
    if (chances[move] > 0) chosen = move;
    left -= chances[move];
  }
  return chosen;
}

std::optional<int> PolicyAgent::choose(DecisionPoint& point, Random& random) {
  if (!point.rule().empty() && std::ranges::count(policy_->rules, point.rule()) == 0) return std::nullopt;
  point.observe(policy_->rules, observation_);
  WorkMeter::charge(100 + 6 * observation_.all().size());
  std::array<float, MoveList<int>::capacity> room;
  const auto scores = std::span(room).first(observation_.moves());
  policy_->network.score_moves(observation_, scores);
  if (!policy_->mixes_moves) return best_of(scores, random);

  // A move this much rarer than the likeliest is what is left of exploring, and no part of a bluff.
  constexpr float least = 0.1F;
  softmax(scores, scores, least);
  return sample(scores, random);
}

}  // namespace popsim::learn
