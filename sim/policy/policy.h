#pragma once

#include <map>
#include <memory>

#include "sim/play/agent.h"
#include "sim/policy/network.h"

namespace popsim::learn {

/// The number of players, the house rules and the rules that are off their defaults, by key.
using Conditions = std::map<std::string, std::string>;

/// A learned player: all that learned.json holds.
struct Policy {
  /// A stored weight is a whole number of these parts of one.
  static constexpr float weight_parts = 1000;

  std::string game;
  const Layout* layout;
  bool mixes_moves = false;          ///< If not, it always makes the move with the highest score.
  std::uint64_t games = 0;           ///< That it learned from.
  std::vector<Conditions> tables{};  ///< That it learned at.
  std::vector<std::string> rules{};  ///< The house rules that it has met.
  Network network{*layout};
};

/// Turns scores into chances that grow as their exponentials. Those below `least` times the highest become 0.
void softmax(std::span<const float> scores, std::span<float> chances, float least);

[[nodiscard]] int sample(std::span<const float> chances, Random& random);

/// Plays by a policy. It leaves a choice to the player's own strategy if it has never met the rule that
/// offers it.
class PolicyAgent final : public Agent {
 public:
  explicit PolicyAgent(std::shared_ptr<const Policy> policy) : policy_(std::move(policy)) {}

  std::optional<int> choose(DecisionPoint& point, Random& random) override;

 private:
  std::shared_ptr<const Policy> policy_;
  Observation observation_;
};

}  // namespace popsim::learn
