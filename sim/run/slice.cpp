#include "sim/run/slice.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <numeric>
#include <optional>

#include "sim/run/threads.h"

namespace popsim {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto longest_slice = std::chrono::seconds(4);
/// A thread takes about this much work at a time: several blocks of most games, but one game of a search.
constexpr auto longest_task = std::chrono::milliseconds(20);

/// What the threads share of one party of ranges.
struct SharedRange {
  std::span<WorkRange> party;
  std::atomic<std::uint64_t> next = 0;  ///< The first game that no thread has taken.
  std::mutex mutex;
  std::optional<std::uint64_t> gap;  ///< The earliest games that were broken off begin here.
  std::exception_ptr failure;        ///< Theirs, unless they were stopped.
};

/// Room for the games that a thread has taken, as a workload and its party's baseline played them.
struct Task {
  std::vector<Outcomes> outcomes;
  std::vector<Outcomes> baseline;
};

/// One thread's part in one setup's games.
struct Share {
  std::shared_ptr<const Setup> setup;
  std::unique_ptr<Worker> worker;
  WorkRange* range = nullptr;  ///< Null for a baseline that is played only as a reference.
  WorkRange own{};             ///< What this thread has counted.
};

/// A thread takes whole blocks, or a part of one.
std::size_t blocks_of(GameRange games) { return (games.size() + block_size - 1) / block_size; }

class Slice {
 public:
  Slice(std::span<WorkRange> ranges, std::span<Workload* const> workloads, const RunnerOptions& options)
      : workloads_(workloads),
        options_(options),
        shared_(std::ranges::count(ranges, false, &WorkRange::joins_party)) {
    auto first = ranges.begin();
    for (SharedRange& shared : shared_) {
      const auto end = std::ranges::find(first + 1, ranges.end(), false, &WorkRange::joins_party);
      shared.party = {std::exchange(first, end), end};
    }
  }

  SliceReport play() && {
    std::uint64_t games = 0;
    for (SharedRange& shared : shared_) {
      for (WorkRange& range : shared.party) range.tally = workloads_[range.workload]->tally.emptied();
      shared.next = shared.party.front().games.first;
      games += shared.party.front().games.size();
    }
    on_threads(std::min<std::uint64_t>(options_.threads, games), options_.stop, [&](int) {
      Task task;
      for (SharedRange& shared : shared_) play_share(shared, task);
    });
    for (const SharedRange& shared : shared_) finish(shared);
    return {std::chrono::ceil<std::chrono::microseconds>(Clock::now() - start_), is_stopped(),
            std::move(work_)};
  }

 private:
  [[nodiscard]] bool is_stopped() const { return options_.stop != nullptr && *options_.stop; }

  /// Up to `size` games, or none if the range or the slice is over.
  GameRange take(SharedRange& shared, std::uint64_t size, Clock::time_point now) {
    const bool is_late = now - start_ > longest_slice && has_played_;
    if (is_late || has_failed_ || is_stopped()) return {};
    GameRange games{shared.next.load(std::memory_order_relaxed)};
    do {
      games.end = std::min(games.first + size, shared.party.front().games.end);
      const std::uint64_t end_of_block = (games.first / block_size + 1) * block_size;
      if (games.end > end_of_block)
        games.end = games.first % block_size == 0 ? games.end - games.end % block_size : end_of_block;
    } while (games.size() > 0 && !shared.next.compare_exchange_weak(games.first, games.end));
    return games;
  }

  /// One thread's part in a party's games.
  void play_share(SharedRange& shared, Task& task) {
    GameRange games = take(shared, 1, Clock::now());
    if (games.size() == 0) return;

    std::vector<Share> shares;
    WorkDone work;
    try {
      shares = shares_of(shared, work);
      for (Clock::time_point before = Clock::now(); games.size() > 0;) {
        play_task(shares, games, task, work);
        if (!has_played_) has_played_ = true;  // Only once, since the threads share its cache line.
        const Clock::time_point now = Clock::now();
        const auto each = (now - std::exchange(before, now)) / games.size() + Clock::duration(1);
        constexpr int most_games = most_blocks_at_once * block_size;
        games = take(shared, std::clamp<std::uint64_t>(longest_task / each, 1, most_games), now);
      }
    } catch (const Interrupted&) {
      break_off(shared, games.first, nullptr);
    } catch (...) {
      break_off(shared, games.first, std::current_exception());
    }

    const std::scoped_lock lock(shared.mutex, work_mutex_);
    for (Share& share : shares) {
      if (share.range == nullptr) continue;
      share.range->tally.merge(share.own.tally);
      share.range->log.merge(share.own.log);
    }
    work_.add(work);
  }

  /// The baseline's comes first.
  std::vector<Share> shares_of(SharedRange& shared, WorkDone& work) const {
    std::vector<Share> shares;
    for (WorkRange& range : shared.party) {
      const Workload& workload = *workloads_[range.workload];
      const Engines& engines = engines_of(range, shared);
      if (workload.reference && !range.joins_party) {
        note_engine(*engines.reference, work);
        shares.push_back({workload.reference, engines.reference->worker()});
      }
      note_engine(*engines.own, work);
      shares.push_back({workload.setup,
                        engines.own->worker(),
                        &range,
                        {.workload = range.workload, .games = {}, .tally = workload.tally.emptied()}});
    }
    return shares;
  }

  const Engines& engines_of(const WorkRange& range, SharedRange& shared) const {
    const Workload& workload = *workloads_[range.workload];
    const std::scoped_lock lock(shared.mutex);
    Engines& engines = *range.engines;
    if (workload.reference && !range.joins_party && !engines.reference)
      engines.reference = workload.reference->engine(options_.simd);
    if (engines.own) return engines;
    engines.own = options_.format_events && !workload.is_auxiliary
                      ? workload.setup->logging_engine(options_.format_events(range.workload))
                      : workload.setup->engine(options_.simd);
    return engines;
  }

  /// If several of the party fail, it throws for the earliest game, whatever the size of the task.
  void play_task(std::span<Share> shares, GameRange games, Task& task, WorkDone& work) const {
    std::optional<WorkloadFailed> earliest;
    for (Share& share : shares) {
      std::vector<Outcomes>& room = &share == shares.data() ? task.baseline : task.outcomes;
      try {
        play_games(*share.worker, *share.setup, games, room, work);
      } catch (const GameFailed& failure) {
        if (!earliest || failure.game() < earliest->game()) earliest.emplace(failure, share.setup);
      }
      if (share.range != nullptr && !earliest)
        count(share.own, std::span(room).first(blocks_of(games)), task.baseline);
    }
    if (earliest) throw WorkloadFailed(*earliest);
  }

  static void note_engine(const Engine& engine, WorkDone& work) {
    work.engines.insert(engine.name());
    if (!engine.fallback.setting.empty()) work.slowing_settings.insert(engine.fallback.setting);
    work.kernel_failed = work.kernel_failed || engine.fallback.kernel_failed;
  }

  static void play_games(Worker& worker, const Setup& setup, GameRange games, std::vector<Outcomes>& room,
                         WorkDone& work) {
    room.resize(std::max(room.size(), blocks_of(games)));
    const std::span blocks = std::span(room).first(blocks_of(games));
    for (std::uint64_t next = games.first; Outcomes& outcomes : blocks) {
      outcomes.games = {next, std::min(next + block_size, games.end)};
      next += block_size;
    }
    worker.play_blocks(blocks);
    work.games += games.size();
    const RunSettings& run = setup.run_settings();
    for (Outcomes& outcomes : blocks) {
      work.steps =
          std::accumulate(outcomes.length.begin(), outcomes.length.begin() + outcomes.size(), work.steps);
      // Rules that are all off still have metrics, of which no engine knows.
      for (std::size_t at = setup.info().metrics.size(); run.house_rules.empty() && at < run.metrics.size();
           ++at)
        outcomes.own[at].fill(run.metrics[at].is_optional ? not_recorded : 0);
    }
  }

  void count(WorkRange& range, std::span<const Outcomes> blocks, std::span<const Outcomes> baseline) const {
    const Workload& workload = *workloads_[range.workload];
    for (std::size_t at = 0; at < blocks.size(); ++at) {
      const Outcomes& outcomes = blocks[at];
      range.tally.add(outcomes, workload.reference ? &baseline[at] : nullptr);
      if (workload.is_auxiliary || (!options_.format_games && !options_.format_events)) continue;
      ByLog<std::string>& texts = range.log[outcomes.games.first];
      if (options_.format_games) options_.format_games(range.workload, outcomes, texts[Log::games]);
      texts[Log::events] = outcomes.events;
    }
  }

  /// The earliest failure is the one reported, so that it doesn't depend on the threads.
  void break_off(SharedRange& shared, std::uint64_t game, const std::exception_ptr& failure) {
    const std::scoped_lock lock(shared.mutex);
    has_failed_ = true;
    if (shared.gap && game > *shared.gap) return;
    shared.gap = game;
    shared.failure = failure;
  }

  /// A tally must hold the first games, so a gap costs the range all that this slice played of it.
  static void finish(const SharedRange& shared) {
    if (shared.failure) std::rethrow_exception(shared.failure);
    if (!shared.gap) return;
    for (WorkRange& range : shared.party) {
      range.tally = range.tally.emptied();
      range.log.clear();
    }
  }

  std::span<Workload* const> workloads_;
  const RunnerOptions& options_;
  std::vector<SharedRange> shared_;
  Clock::time_point start_ = Clock::now();
  std::atomic<bool> has_played_ = false;
  std::atomic<bool> has_failed_ = false;
  std::mutex work_mutex_;
  WorkDone work_;
};

}  // namespace

SliceReport play_slice(std::span<WorkRange> ranges, std::span<Workload* const> workloads,
                       const RunnerOptions& options) {
  return Slice(ranges, workloads, options).play();
}

}  // namespace popsim
