#pragma once

#include "analysis/studies/common/environments.h"
#include "sim/policy/learner.h"

namespace popsim {

/// One player being learned, at the tables of some variants in turn.
class Training {
 public:
  struct Plan {
    std::uint64_t games = 0;
    /// The first so many. In the rest, one player learns and the others keep their strategies.
    std::uint64_t self_play_games = games;
    /// Another attempt learns from other luck. No attempt meets the luck of any run.
    int attempt = 0;
    /// A lower limit on a game's length than the variants' own, for learning only. No one wins such a game.
    std::optional<int> cutoff{};
  };

  Training(std::span<const Variant> variants, Plan plan, int threads);

  /// Learns on until at least this many of the games are played. If it throws, the player is as the last
  /// whole batch left it.
  void advance_to(std::uint64_t games, Runner& runner);

  [[nodiscard]] learn::Policy policy() const { return learner_.policy(); }

 private:
  Plan plan_;
  std::uint64_t seed_;
  std::vector<Environments> tables_;
  learn::Learner learner_;
  std::vector<learn::TrainingAgent> agents_;  ///< By thread.
  std::uint64_t played_ = 0;
};

/// The variant with this player in every seat.
[[nodiscard]] Variant played_by(const learn::Policy& policy, Variant variant, std::string name);

/// For trials of such variants.
void play_learned_trials(Runner& runner, std::span<Trial> trials);

}  // namespace popsim
