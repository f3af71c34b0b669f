// A slice of work, shared among the ranks of a cluster.

#include <algorithm>
#include <chrono>
#include <limits>

#include "sim/run/slice.h"

namespace popsim {
namespace {

/// A rank's message begins with one of these, and so does rank 0's reply.
enum class Status : std::uint8_t { played, stopped, game_failed };

constexpr std::int64_t any = std::numeric_limits<std::int64_t>::max();

/// This rank's stretch of the slice's games, which touches as few ranges as can be.
std::vector<WorkRange> own_share(std::span<const WorkRange> ranges, const Cluster& cluster) {
  std::uint64_t games = 0;
  for (const WorkRange& range : ranges) games += range.joins_party ? 0 : range.games.size();
  // Rounded up, so that rank 0 has the first game, without which no other counts.
  const auto boundary = [&](int rank) { return (games * rank + cluster.size() - 1) / cluster.size(); };

  std::vector<WorkRange> share;
  std::uint64_t passed = 0;
  for (const WorkRange& range : ranges) {
    if (range.joins_party) passed -= range.games.size();
    const auto game_at = [&](std::uint64_t position) {
      return std::min(range.games.first + std::max(position, passed) - passed, range.games.end);
    };
    const GameRange own{game_at(boundary(cluster.rank())), game_at(boundary(cluster.rank() + 1))};
    if (own.size() > 0) share.emplace_back(range).games = own;
    passed += range.games.size();
  }
  return share;
}

std::string encode(const SliceReport& report, std::span<const WorkRange> ranges, bool with_logs) {
  ByteWriter out;
  out.number(index(report.was_stopped ? Status::stopped : Status::played));
  out.number(report.time.count());
  out.number(report.work.games);
  out.number(report.work.steps);
  out.number(report.work.engines.size());
  for (const std::string& engine : report.work.engines) out.text(engine);
  out.number(report.work.slowing_settings.size());
  for (const std::string& key : report.work.slowing_settings) out.text(key);
  out.number(static_cast<int>(report.work.kernel_failed));
  out.number(ranges.size());
  for (const WorkRange& range : ranges) {
    out.number(range.workload);
    out.number(range.games.first);
    range.tally.save(out);
    for (const Log log : all_logs) {
      std::string text;
      for (const auto& [first_game, texts] : range.log) text += with_logs ? texts[log] : "";
      out.text(text);
    }
  }
  return out.bytes();
}

std::string encode(const WorkloadFailed& failure, std::span<Workload* const> workloads) {
  const auto owner = std::ranges::find(workloads, failure.setup(), &Workload::setup);
  ByteWriter out;
  out.number(index(Status::game_failed));
  out.number(owner - workloads.begin());
  out.number(failure.game());
  out.text(failure.what());
  return out.bytes();
}

Status status_in(ByteReader& in) { return static_cast<Status>(in.number(0, index(Status::game_failed))); }

/// Adds a message's games to the ranges, but for those that follow a stretch which was cut short.
void add_results(std::string_view message, SliceReport& report, std::span<WorkRange> ranges) {
  ByteReader in(message);
  report.was_stopped |= status_in(in) == Status::stopped;
  report.time = std::chrono::microseconds(in.number(0, any));
  report.work.games += in.number(0, any);
  report.work.steps += in.number(0, any);
  for (std::size_t left = in.size(); left > 0; --left) report.work.engines.emplace(in.text());
  for (std::size_t left = in.size(); left > 0; --left) report.work.slowing_settings.emplace(in.text());
  report.work.kernel_failed |= in.number(0, 1) == 1;
  for (std::size_t left = in.size(); left > 0; --left) {
    const auto range =
        std::ranges::find(ranges, static_cast<std::size_t>(in.number(0, any)), &WorkRange::workload);
    if (range == ranges.end())
      throw RunError("the ranks are out of step; run the same build with the same files on each");
    const std::uint64_t first = in.number(0, max_games);
    const Tally tally = Tally::load(in);
    ByLog<std::string> texts;
    for (const Log log : all_logs) texts[log] = in.text();
    if (first != range->games.first + range->tally.games()) continue;
    range->tally.merge(tally);
    range->log[first] = std::move(texts);
  }
}

}  // namespace

SliceReport spread_slice(std::span<WorkRange> ranges, std::span<Workload* const> workloads,
                         const RunnerOptions& options) {
  Cluster& cluster = *options.cluster;
  if (cluster.size() == 1) return play_slice(ranges, workloads, options);

  const auto start = std::chrono::steady_clock::now();
  std::vector<WorkRange> share = own_share(ranges, cluster);
  std::string message;
  try {
    const SliceReport own = play_slice(share, workloads, options);
    message = encode(own, share, true);
  } catch (const WorkloadFailed& failure) {
    message = encode(failure, workloads);
  }

  SliceReport report;
  for (WorkRange& range : ranges) range.tally = workloads[range.workload]->tally.emptied();
  const std::string reply =
      cluster.exchange(std::move(message), [&](const std::vector<std::string>& messages) {
        for (const std::string& each : messages) {
          if (ByteReader in(each); status_in(in) == Status::game_failed) return each;
          add_results(each, report, ranges);
        }
        report.time = std::chrono::ceil<std::chrono::microseconds>(std::chrono::steady_clock::now() - start);
        return encode(report, ranges, false);
      });

  ByteReader in(reply);
  if (status_in(in) == Status::game_failed) {
    const Workload& workload = *workloads[in.number(0, std::ssize(workloads) - 1)];
    const std::int64_t game = in.number(0, max_games);
    throw WorkloadFailed(GameFailed(game, std::string(in.text())), workload.setup);
  }
  if (!cluster.leads()) add_results(reply, report, ranges);
  return report;
}

}  // namespace popsim
