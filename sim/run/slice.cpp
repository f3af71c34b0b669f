#include "sim/run/slice.h"

#include <mutex>

#include "sim/run/threads.h"

namespace popsim {
namespace {

/// What one thread has of one stint.
class Share {
 public:
  Share(Stint& stint, const Trial& trial, std::mutex& mutex, const RunOptions& options)
      : stint_(stint), trial_(trial), mutex_(mutex), options_(options), tally_(trial.tally.figures()) {
    {
      const std::scoped_lock lock(mutex_);
      if (!stint.engine) stint.engine = trial.variant.setup->engine(options.simd);
      stint.engine_name = stint.engine->name();
      if (!stint.reference_engine && trial.reference)
        stint.reference_engine = trial.reference->engine(options.simd);
    }
    worker_ = stint.engine->worker();
    if (stint.reference_engine) reference_worker_ = stint.reference_engine->worker();
  }

  /// `block` counts from the stint's first.
  void play(std::uint64_t block) {
    const std::uint64_t start = (stint_.games.first / block_size + block) * block_size;
    outcomes_.games = {std::max(start, stint_.games.first), std::min(start + block_size, stint_.games.end)};
    reference_.games = outcomes_.games;
    try {
      worker_->play(outcomes_);
      if (reference_worker_) reference_worker_->play(reference_);
    } catch (const GameFailed& failure) {
      throw TrialFailed(failure, trial_.variant);
    }
    tally_.add(outcomes_, reference_worker_ ? &reference_ : nullptr);
    if (!stint_.log.empty()) options_.format_games(trial_, outcomes_, stint_.log[block]);
  }

  void hand_in() {
    const std::scoped_lock lock(mutex_);
    if (stint_.tally.games() == 0) {
      stint_.tally = std::move(tally_);
    } else {
      stint_.tally.merge(tally_);
    }
  }

 private:
  Outcomes outcomes_;
  Outcomes reference_;
  Stint& stint_;
  const Trial& trial_;
  std::mutex& mutex_;
  const RunOptions& options_;
  Tally tally_;
  std::unique_ptr<Worker> worker_;
  std::unique_ptr<Worker> reference_worker_;
};

}  // namespace

void play_slice(std::span<Stint> stints, std::span<const Trial> trials, const RunOptions& options) {
  // The blocks of all stints are numbered in one run.
  std::vector<std::uint64_t> first_blocks = {0};
  for (Stint& stint : stints) {
    first_blocks.push_back(first_blocks.back() + stint.blocks());
    stint.tally = Tally(trials[stint.trial].tally.figures());
    if (options.format_games && !trials[stint.trial].is_auxiliary) stint.log.resize(stint.blocks());
  }
  std::vector<std::mutex> mutexes(stints.size());

  share_tasks(options.threads, first_blocks.back(), [&](const NextTask& next_block) {
    std::size_t at = 0;
    for (auto block = next_block(); block;) {
      while (*block >= first_blocks[at + 1]) ++at;
      Share share(stints[at], trials[stints[at].trial], mutexes[at], options);
      for (; block && *block < first_blocks[at + 1]; block = next_block()) {
        if (options.stop != nullptr && options.stop->load(std::memory_order_relaxed))
          throw Interrupted("interrupted");
        share.play(*block - first_blocks[at]);
      }
      share.hand_in();
    }
  });
}

}  // namespace popsim
