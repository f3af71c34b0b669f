#include "sim/run/runner.h"

#include <algorithm>
#include <map>

#include "sim/base/stop.h"
#include "sim/run/slice.h"
#include "sim/run/threads.h"

namespace popsim {
namespace {

constexpr double slice_microseconds = 250'000;
/// Even the slowest games are played several to a thread, so that few threads wait for the last.
constexpr std::uint64_t fewest_games_a_thread = 16;

// These bound a slice's memory: the engines' tables, and the text of logged games.
constexpr std::size_t ranges_per_rank = 16;
constexpr std::uint64_t max_logged_games = std::uint64_t{512} * block_size;
constexpr std::uint64_t max_games_of_events = std::uint64_t{64} * block_size;

/// The positions of workloads that have one baseline and have played equally many games.
using Party = std::vector<std::size_t>;

std::vector<Party> parties_of(std::span<Workload* const> workloads) {
  std::vector<Party> parties;
  std::map<std::pair<const Setup*, std::uint64_t>, std::size_t> open;
  for (std::size_t at = 0; at < workloads.size(); ++at) {
    const Workload& workload = *workloads[at];
    const Setup* baseline = (workload.reference ? workload.reference : workload.setup).get();
    auto [found, is_new] = open.try_emplace({baseline, workload.tally.games()}, parties.size());
    if (is_new || parties[found->second].size() == ranges_per_rank) {
      found->second = parties.size();
      parties.emplace_back();
    }
    Party& party = parties[found->second];
    party.insert(workload.reference ? party.end() : party.begin(), at);
  }
  return parties;
}

/// The next games of the parties, up to a number of them. Finished workloads leave their parties.
std::vector<WorkRange> plan_slice(std::span<Workload* const> workloads, std::span<Party>& parties,
                                  std::uint64_t games, std::size_t max_ranges) {
  std::vector<WorkRange> ranges;
  for (Party& party : std::span(parties)) {
    if (games == 0 || ranges.size() >= max_ranges) break;
    std::erase_if(party,
                  [&](std::size_t at) { return workloads[at]->tally.games() >= workloads[at]->target; });
    if (party.empty()) {
      if (ranges.empty()) parties = parties.subspan(1);
      continue;
    }
    const std::uint64_t done = workloads[party.front()]->tally.games();
    std::uint64_t size = (games + party.size() - 1) / party.size();
    for (const std::size_t at : party) size = std::min(size, workloads[at]->target - done);
    for (const std::size_t at : party)
      ranges.push_back({.workload = at, .games = {done, done + size}, .joins_party = at != party.front()});
    games -= std::min<std::uint64_t>(games, size * party.size());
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
  std::vector<Engines> engines(workloads.size());
  std::vector<Party> parties = parties_of(workloads);
  for (std::span unfinished(parties);;) {
    if (options_.format_games) games = std::min(games, std::max(fewest, max_logged_games));
    if (options_.format_events) games = std::min(games, std::max(fewest, max_games_of_events));
    std::vector<WorkRange> ranges = plan_slice(workloads, unfinished, games, ranges_per_rank * ranks);
    if (ranges.empty()) return;
    for (WorkRange& range : ranges) range.engines = &engines[range.workload];

    const SliceReport report = spread_slice(ranges, workloads, options_);
    std::uint64_t played = 0;
    for (const WorkRange& range : ranges) {
      Workload& workload = *workloads[range.workload];
      write_logs(range, options_);
      workload.tally.merge(range.tally);
      played += range.tally.games();
      if (workload.tally.games() < workload.target) continue;
      workload.tally.pack();
      *range.engines = {};
    }
    count(report.work, played);
    if (report.was_stopped) throw Interrupted("interrupted");

    const double growth = std::min(8.0, slice_microseconds / static_cast<double>(report.time.count() + 1));
    const auto together =
        static_cast<std::uint64_t>(1 + std::ranges::count(ranges, true, &WorkRange::joins_party));
    games = std::max(fewest * together, static_cast<std::uint64_t>(static_cast<double>(played) * growth));
  }
}

void run_in_parallel(Runner& runner, std::uint64_t tasks, const ParallelTask& task) {
  const RunnerOptions& options = runner.options();
  const std::uint64_t slice = std::uint64_t{50} * options.threads;
  for (std::uint64_t first = 0; first < tasks; first += slice) {
    std::vector<WorkDone> works(std::min(slice, tasks - first));
    std::vector<std::exception_ptr> failures(works.size());
    std::atomic<std::size_t> next = 0;
    on_threads(std::min<std::uint64_t>(options.threads, works.size()), options.stop, [&](int thread) {
      for (std::size_t at = next++; at < works.size(); at = next++) {
        try {
          throw_if_stopped();
          WorkDone work;  // Local, so that threads don't write to one cache line.
          task(thread, first + at, work);
          works[at] = std::move(work);
        } catch (...) {
          failures[at] = std::current_exception();
          next = works.size();
        }
      }
    });
    for (const std::exception_ptr& failure : failures) {
      if (failure) std::rethrow_exception(failure);
    }
    WorkDone all;
    for (const WorkDone& work : works) all.add(work);
    runner.count(all, all.games);
  }
}

void play_in_parts(Runner& runner, GameRange games, std::uint64_t parts, const PlayPart& play) {
  const auto start_of = [&](Int128 part) {
    return games.first + static_cast<std::uint64_t>(games.size() * part / parts);
  };
  run_in_parallel(runner, parts, [&](int thread, std::uint64_t part, WorkDone& work) {
    if (part == 0) work.engines = {"scalar"};
    play(thread, part, {start_of(part), start_of(part + 1)}, work);
  });
}

}  // namespace popsim
