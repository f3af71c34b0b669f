#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "sim/run/cluster.h"
#include "sim/run/workload.h"

namespace popsim {

/// A game that failed, and the setup that it belongs to.
class WorkloadFailed : public GameFailed {
 public:
  WorkloadFailed(const GameFailed& cause, std::shared_ptr<const Setup> setup)
      : GameFailed(cause), setup_(std::move(setup)) {}

  [[nodiscard]] const std::shared_ptr<const Setup>& setup() const { return setup_; }

 private:
  std::shared_ptr<const Setup> setup_;
};

/// The logs that a run can keep, each with rows for every game.
enum class Log : std::uint8_t { games, events };
inline constexpr First<Log> all_logs(2);
template <class T>
using ByLog = ArrayBy<Log, T, 2>;

struct RunnerOptions {
  int threads = 1;
  Simd simd = Simd::allowed;
  const std::atomic<bool>* stop = nullptr;  ///< Once it is set, play throws Interrupted.
  Cluster* cluster = &Cluster::alone();

  /// To log every game: appends the text of some. Many threads call it at once.
  std::function<void(std::size_t workload, const Outcomes& outcomes, std::string& text)> format_games{};
  /// To log every event: how a workload's are written. A slower engine then plays it.
  std::function<EventFormat(std::size_t workload)> format_events{};
  /// Takes the text of a workload's next games, in order. It is called only on rank 0.
  std::function<void(Log log, std::size_t workload, std::string_view text)> write_log{};
  /// Called a few times a second, when every tally is whole, with the games counted so far.
  std::function<void(std::uint64_t games)> after_slice{};
};

/// What a runner has played, the games of baselines that were played again included.
struct WorkDone {
  std::uint64_t games = 0;
  std::uint64_t steps = 0;
  std::uint64_t rollouts = 0;  ///< Games that were played out from a decision, whose steps are not counted.
  std::set<std::string> engines{};
  std::set<std::string> slowing_settings{};  ///< Those that kept a variant from its game's fastest engine.
  bool kernel_failed = false;                ///< See Fallback.

  void add(const WorkDone& more);
};

/// Plays workloads on many threads and machines. It works in slices of a fraction of a second, between which
/// it is safe to save, report or stop. How the work is sliced never changes a result.
class Runner {
 public:
  explicit Runner(RunnerOptions options) : options_(std::move(options)) {}

  /// Brings each workload up to its target. If it throws, each tally holds the first games of its workload.
  void play(std::span<Workload* const> workloads);
  void play(Workload& workload) { play(std::array{&workload}); }

  [[nodiscard]] const RunnerOptions& options() const { return options_; }
  [[nodiscard]] const WorkDone& work_done() const { return work_done_; }

  /// For a few games that are no part of the results, and so stay out of the progress, the count and the
  /// logs.
  [[nodiscard]] Runner aside() const {
    return Runner({options_.threads, options_.simd, options_.stop, options_.cluster});
  }

  /// For a study that also plays games in another way, of which `counted` go toward the progress.
  void count(const WorkDone& work, std::uint64_t counted);

 private:
  RunnerOptions options_;
  WorkDone work_done_;
  std::uint64_t games_counted_ = 0;
};

/// Does the task of that number, and adds what it played to `work`. `thread` is below the runner's number of
/// threads, and no two tasks have the same one at once.
using ParallelTask = std::function<void(int thread, std::uint64_t task, WorkDone& work)>;

/// Shares tasks among the runner's threads, and counts their games toward its progress after every few dozen
/// to a thread. Throws Interrupted once the runner is stopped, or else what the lowest task to fail threw.
void run_in_parallel(Runner& runner, std::uint64_t tasks, const ParallelTask& task);

using PlayPart = std::function<void(int thread, std::uint64_t part, GameRange games, WorkDone& work)>;

/// The same for games that are played one at a time, split into even parts.
void play_in_parts(Runner& runner, GameRange games, std::uint64_t parts, const PlayPart& play);

}  // namespace popsim
