#include "sim/run/runner.h"

#include <algorithm>

#include "sim/run/spread.h"

namespace popsim {
namespace {

constexpr double slice_seconds = 0.25;
/// Even the slowest games are played several to a thread, so that few threads wait for the last.
constexpr std::uint64_t fewest_games_a_thread = 16;

// These bound a slice's memory: the engines' tables, and the text of logged games.
constexpr std::size_t ranges_per_rank = 16;
constexpr std::uint64_t max_logged_games = std::uint64_t{512} * block_size;
constexpr std::uint64_t max_games_of_events = std::uint64_t{64} * block_size;

/// The next games of the workloads from `first` on, up to a number of them.
std::vector<WorkRange> plan_slice(std::span<Workload* const> workloads, std::size_t first,
                                  std::uint64_t games, std::size_t max_ranges) {
  std::vector<WorkRange> ranges;
  for (std::size_t at = first; at < workloads.size() && games > 0 && ranges.size() < max_ranges; ++at) {
    const std::uint64_t done = workloads[at]->tally.games();
    if (done >= workloads[at]->target) continue;
    const std::uint64_t size = std::min(games, workloads[at]->target - done);
    ranges.push_back({.workload = at, .games = {done, done + size}});
    games -= size;
  }
  return ranges;
}

void write_logs(const WorkRange& range, const RunnerOptions& options) {
  for (const auto& [first_game, texts] : range.log) {
    for (const Log log : all_logs) {
      if (!texts[log].empty()) options.write_log(log, range.workload, texts[log]);
    }
  }
}

std::vector<std::string> names_of(const std::vector<OwnMetric>& metrics) {
  std::vector<std::string> names;
  std::ranges::transform(metrics, std::back_inserter(names), &OwnMetric::name);
  return names;
}

}  // namespace

Workload::Workload(std::shared_ptr<const Setup> played)
    : setup(std::move(played)),
      tally(run_settings().player_count(), names_of(run_settings().metrics)),
      target(run_settings().games) {
  tally.pack();
}

void WorkDone::add(const WorkDone& more) {
  games += more.games;
  steps += more.steps;
  rollouts += more.rollouts;
  engines.insert(more.engines.begin(), more.engines.end());
  slowing_settings.insert(more.slowing_settings.begin(), more.slowing_settings.end());
  kernel_failed = kernel_failed || more.kernel_failed;
}

void Runner::count(const WorkDone& work, std::uint64_t counted) {
  work_done_.add(work);
  games_counted_ += counted;
  if (options_.after_slice) options_.after_slice(games_counted_);
}

void Runner::play(std::span<Workload* const> workloads) {
  const std::uint64_t ranks = options_.cluster->size();
  const std::uint64_t fewest = fewest_games_a_thread * options_.threads * ranks;
  std::uint64_t games = 16 * fewest;
  std::vector<WorkRange> last;
  while (true) {
    if (options_.format_games) games = std::min(games, std::max(fewest, max_logged_games));
    if (options_.format_events) games = std::min(games, std::max(fewest, max_games_of_events));
    std::vector<WorkRange> ranges =
        plan_slice(workloads, last.empty() ? 0 : last.front().workload, games, ranges_per_rank * ranks);
    if (ranges.empty()) return;
    for (WorkRange& range : ranges) {
      const auto same = std::ranges::find(last, range.workload, &WorkRange::workload);
      if (same != last.end()) range.engines = same->engines;
    }
    last.clear();

    const SliceReport report = spread_slice(ranges, workloads, options_);
    std::uint64_t played = 0;
    for (const WorkRange& range : ranges) {
      Workload& workload = *workloads[range.workload];
      write_logs(range, options_);
      workload.tally.merge(range.tally);
      if (workload.tally.games() >= workload.target) workload.tally.pack();
      played += range.tally.games();
    }
    count(report.work, played);
    if (report.was_stopped) throw Interrupted("interrupted");

    const double growth = std::min(8.0, slice_seconds / std::max(report.seconds, 1e-6));
    games = std::max(fewest, static_cast<std::uint64_t>(static_cast<double>(played) * growth));
    last = std::move(ranges);
  }
}

}  // namespace popsim
