#pragma once

#include <optional>

#include "sim/engine/scalar_engine.h"

namespace popsim {

/// Plays a game in each lane of a vector. `Kernel` has:
///
///     Kernel(rules, makers)
///     Scratch                               what one thread keeps from call to call
///     GivenUp play(run, blocks, scratch)    fills in a span of Outcomes
///
/// `Players` plays again, one at a time, the games that the kernel gave up on.
template <class G, class Kernel, class Players>
class VectorWorker final : public Worker {
 public:
  VectorWorker(const RunSettings& run, const typename G::Rules& rules, const std::vector<Maker<G>>& makers,
               const Kernel& kernel)
      : run_(run), rules_(rules), makers_(makers), kernel_(kernel) {}

  void play(Outcomes& outcomes) override { play_blocks({&outcomes, 1}); }
  void play_blocks(std::span<Outcomes> blocks) override {
    const GivenUp given_up = kernel_.play(run_, blocks, scratch_);
    for (std::size_t at = 0; at < blocks.size(); ++at) {
      for (int row = 0; given_up[at] != 0 && row < blocks[at].size(); ++row) {
        if ((given_up[at] >> row & 1U) == 0) continue;
        if (!scalar_) scalar_.emplace(run_, rules_, makers_);
        scalar_->play_rows(blocks[at], row, row + 1);
      }
    }
  }

 private:
  const RunSettings& run_;
  const typename G::Rules& rules_;
  const std::vector<Maker<G>>& makers_;
  const Kernel& kernel_;
  typename Kernel::Scratch scratch_;
  std::optional<ScalarWorker<G, Players>> scalar_;
};

/// Whether two engines play the first batch of a run alike, in every figure of every game.
[[nodiscard]] inline bool play_alike(const Engine& one, const Engine& other, const RunSettings& run) {
  const std::uint64_t batch = batch_games_in_use();
  const auto outcomes_of = [&](const Engine& engine) {
    auto outcomes = std::make_unique<Outcomes>();
    outcomes->games = {0, std::min(run.games, batch)};
    engine.worker()->play(*outcomes);
    return outcomes;
  };
  const auto a = outcomes_of(one);
  const auto b = outcomes_of(other);

  bool are_alike = true;
  const auto compare = [&](const Column& first, const Column& second) {
    are_alike = are_alike && std::equal(first.begin(), first.begin() + a->size(), second.begin());
  };
  for (const auto column : Outcomes::common_columns) compare((*a).*column, (*b).*column);
  for (const Seat seat : First<Seat>(run.player_count())) {
    compare(a->player[seat], b->player[seat]);
    compare(a->score[seat], b->score[seat]);
  }
  for (std::size_t at = 0; at < run.game->info().metrics.size(); ++at) compare(a->own[at], b->own[at]);
  return are_alike;
}

/// The kernel's engine if it may play, and else the scalar one with `Players`. `least` is the least
/// instruction set that the kernel is compiled for, and `obstacle` the key of a setting that it doesn't
/// cover, if any. No machine can test every instruction set, so a kernel must first prove itself on this one.
template <class G, class Kernel, class Players>
std::unique_ptr<Engine> kernel_or_scalar(const RunSettings& run,
                                         const std::shared_ptr<const typename G::Rules>& rules,
                                         const std::vector<Maker<G>>& makers, Simd simd, InstructionSet least,
                                         const std::string& obstacle) {
  auto scalar = std::make_unique<ScalarEngine<G, Players>>(run, rules, makers);
  if (simd == Simd::off || instruction_set_in_use() < least) return scalar;
  scalar->fallback.setting = obstacle;
  if (!obstacle.empty()) return scalar;
  try {
    const auto kernel = std::make_shared<const Kernel>(*rules, makers);
    auto vector = std::make_unique<Engine>(name_of(instruction_set_in_use()), [&, rules, kernel] {
      return std::make_unique<VectorWorker<G, Kernel, Players>>(run, *rules, makers, *kernel);
    });
    if (play_alike(*scalar, *vector, run)) return vector;
    scalar->fallback.kernel_failed = true;
  } catch (const GameFailed&) {
    return scalar;  // The run will come to that game, and report it.
  }
  return scalar;
}

}  // namespace popsim
