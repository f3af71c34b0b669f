#include "sim/run/slice.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <list>
#include <mutex>
#include <numeric>

#include "sim/base/stop.h"
#include "sim/run/threads.h"

namespace popsim {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto longest_slice = std::chrono::seconds(4);
/// A thread takes about this much work at a time: several blocks of most games, but one game of a search.
constexpr auto longest_task = std::chrono::milliseconds(20);

/// Whole blocks or a part of one, as the workload and any reference played them.
struct Task {
  std::vector<Outcomes> outcomes;
  std::vector<Outcomes> reference;
};

/// What the threads share of one range.
struct SharedRange {
  std::atomic<std::uint64_t> next = 0;  ///< The first game that no thread has taken.
  std::mutex mutex;
  /// Parts of blocks are counted last, since a stop may break off an earlier one and so leave a gap.
  std::list<Task> parts;
  std::uint64_t end_of_blocks = 0;
  std::uint64_t gap = std::numeric_limits<std::uint64_t>::max();
  std::exception_ptr failure;  ///< That of the task at the gap, unless it was stopped.
};

class Slice {
 public:
  Slice(std::span<WorkRange> ranges, std::span<Workload* const> workloads, const RunnerOptions& options)
      : ranges_(ranges), workloads_(workloads), options_(options), shared_(ranges.size()) {}

  SliceReport play() && {
    std::uint64_t games = 0;
    for (std::size_t at = 0; at < ranges_.size(); ++at) {
      ranges_[at].tally = workloads_[ranges_[at].workload]->tally.emptied();
      shared_[at].next = ranges_[at].games.first;
      games += ranges_[at].games.size();
    }
    share_tasks(options_.threads, games, [&](const NextTask&) {
      const StopScope scope(options_.stop);
      Task task;
      for (std::size_t at = 0; at < ranges_.size(); ++at) play_share(ranges_[at], shared_[at], task);
    });
    for (std::size_t at = 0; at < ranges_.size(); ++at) finish(ranges_[at], shared_[at]);
    return {std::chrono::duration<double>(Clock::now() - start_).count(), is_stopped(), std::move(work_)};
  }

 private:
  [[nodiscard]] bool is_stopped() const { return options_.stop != nullptr && *options_.stop; }

  /// Up to `size` games, or none if the range or the slice is over.
  GameRange take(const WorkRange& range, SharedRange& shared, std::uint64_t size, Clock::time_point now) {
    const bool is_late = now - start_ > longest_slice && has_played_;
    if (is_late || has_failed_ || is_stopped()) return {};
    GameRange games{shared.next.load(std::memory_order_relaxed)};
    do {
      games.end = std::min(games.first + size, range.games.end);
      const std::uint64_t end_of_block = (games.first / block_size + 1) * block_size;
      if (games.end > end_of_block)
        games.end = games.first % block_size == 0 ? games.end - games.end % block_size : end_of_block;
    } while (games.size() > 0 && !shared.next.compare_exchange_weak(games.first, games.end));
    return games;
  }

  /// One thread's part in a range.
  void play_share(WorkRange& range, SharedRange& shared, Task& task) {
    const Workload& workload = *workloads_[range.workload];
    GameRange games = take(range, shared, 1, Clock::now());
    if (games.size() == 0) return;

    WorkRange own{.workload = range.workload, .games = {}, .tally = workload.tally.emptied()};
    WorkDone work;
    try {
      const WorkRange::Engines engines = engines_of(range, shared);
      note_engine(*engines.own, work);
      if (engines.reference) note_engine(*engines.reference, work);
      const auto worker = engines.own->worker();
      const auto reference = engines.reference ? engines.reference->worker() : nullptr;
      for (Clock::time_point before = Clock::now(); games.size() > 0;) {
        play_games(*worker, workload.setup, games, task.outcomes, work);
        if (reference) play_games(*reference, workload.reference, games, task.reference, work);
        if (games.size() >= block_size) {
          count(own, task, games.size() / block_size);
          own.games.end = games.end;
        } else {
          const std::scoped_lock lock(shared.mutex);
          Task& part = shared.parts.emplace_back(Task{{task.outcomes[0]}, {}});
          if (reference) part.reference = {task.reference[0]};
          has_played_ = true;
        }
        const Clock::time_point now = Clock::now();
        const auto each = (now - std::exchange(before, now)) / games.size() + Clock::duration(1);
        constexpr int most_games = most_blocks_at_once * block_size;
        games = take(range, shared, std::clamp<std::uint64_t>(longest_task / each, 1, most_games), now);
      }
    } catch (const Interrupted&) {
      break_off(shared, games.first, nullptr);
    } catch (...) {
      break_off(shared, games.first, std::current_exception());
    }

    const std::scoped_lock lock(shared.mutex, work_mutex_);
    range.tally.merge(own.tally);
    range.log.merge(own.log);
    shared.end_of_blocks = std::max(shared.end_of_blocks, own.games.end);
    work_.add(work);
  }

  WorkRange::Engines engines_of(WorkRange& range, SharedRange& shared) const {
    const Workload& workload = *workloads_[range.workload];
    const std::scoped_lock lock(shared.mutex);
    if (!range.engines.own && options_.format_events && !workload.is_auxiliary)
      range.engines.own = workload.setup->logging_engine(options_.format_events(range.workload));
    if (!range.engines.own) range.engines.own = workload.setup->engine(options_.simd);
    if (!range.engines.reference && workload.reference)
      range.engines.reference = workload.reference->engine(options_.simd);
    return range.engines;
  }

  static void note_engine(const Engine& engine, WorkDone& work) {
    work.engines.insert(engine.name());
    if (!engine.fallback.setting.empty()) work.slowing_settings.insert(engine.fallback.setting);
    work.kernel_failed = work.kernel_failed || engine.fallback.kernel_failed;
  }

  static void play_games(Worker& worker, const std::shared_ptr<const Setup>& setup, GameRange games,
                         std::vector<Outcomes>& room, WorkDone& work) {
    const std::size_t size = (games.size() + block_size - 1) / block_size;
    room.resize(std::max(room.size(), size));
    const std::span blocks = std::span(room).first(size);
    for (std::uint64_t next = games.first; Outcomes& outcomes : blocks) {
      outcomes.games = {next, std::min(next + block_size, games.end)};
      next += block_size;
    }
    try {
      worker.play_blocks(blocks);
    } catch (const GameFailed& failure) {
      throw WorkloadFailed(failure, setup);
    }
    work.games += games.size();
    const RunSettings& run = setup->run_settings();
    for (Outcomes& outcomes : blocks) {
      work.steps =
          std::accumulate(outcomes.length.begin(), outcomes.length.begin() + outcomes.size(), work.steps);
      // Rules that are all off still have metrics, of which no engine knows.
      for (std::size_t at = setup->info().metrics.size(); run.house_rules.empty() && at < run.metrics.size();
           ++at)
        outcomes.own[at].fill(run.metrics[at].is_optional ? not_recorded : 0);
    }
  }

  void count(WorkRange& range, const Task& task, std::size_t blocks) const {
    const Workload& workload = *workloads_[range.workload];
    for (std::size_t at = 0; at < blocks; ++at) {
      const Outcomes& outcomes = task.outcomes[at];
      range.tally.add(outcomes, workload.reference ? &task.reference[at] : nullptr);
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
    if (game > shared.gap) return;
    shared.gap = game;
    shared.failure = failure;
  }

  void finish(WorkRange& range, SharedRange& shared) const {
    if (shared.failure) std::rethrow_exception(shared.failure);
    if (shared.gap < shared.end_of_blocks) {
      range.tally = range.tally.emptied();
      range.log.clear();
      return;
    }
    for (const Task& part : shared.parts) {
      if (part.outcomes[0].games.first < shared.gap) count(range, part, 1);
    }
  }

  std::span<WorkRange> ranges_;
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
