// Learning a player, and what that costs.
#pragma once

#include "analysis/studies/common/environments.h"
#include "sim/policy/learner.h"

namespace popsim {

struct RunnerOptions;

/// Throws InputError if the game declares no features.
void check_can_be_learned(const Variant& variant);

/// Has another agent answer the house rules' choices, and leaves all else to the player's own strategy.
template <class AnAgent>
class ChoicesOnly final : public Agent {
 public:
  explicit ChoicesOnly(AnAgent agent) : agent_(std::forward<AnAgent>(agent)) {}

  std::optional<int> choose(DecisionPoint& point, Random& random) override {
    return point.rule().empty() ? std::nullopt : agent_.choose(point, random);
  }

 private:
  AnAgent agent_;
};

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
    /// If there are any, only they learn, in turn, and only how to answer the house rules' choices.
    std::vector<Player> choosers{};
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

/// Of one game, from counts and not from a clock, so that it is the same on every machine.
struct GameCost {
  double nanoseconds = 1;  ///< To learn from it on one core, with its share of the measuring.
  double steps = 1;

  /// As the variant's own players play it.
  static GameCost of(const Variant& variant);
  /// As learners are likely to play these, on average.
  static GameCost of_learning(std::span<const Variant> variants);
};

/// The games to learn from where no file or change gives them: this share of what `learn` plays and measures
/// in about a minute on two cores.
[[nodiscard]] std::int64_t usual_games_to_learn_from(std::span<const Variant> variants, double share = 1);

/// If a variant's own players drag their games out, many times as long as ordinary players do, the length at
/// which to cut off a game of learning.
[[nodiscard]] std::optional<int> cutoff_for_stalling(std::span<const Variant> variants);

/// For an estimate of the time: learns a little, and returns what share that was of so many games.
[[nodiscard]] double sample_learning(std::span<const Variant> variants, double games,
                                     const RunnerOptions& options, std::optional<int> cutoff = {});

}  // namespace popsim
