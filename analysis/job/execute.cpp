// Plays a job that has been prepared.

#include <fmt/core.h>

#include "analysis/job/duration.h"
#include "analysis/output/log_rows.h"
#include "analysis/output/text.h"
#include "sim/base/stop.h"

namespace popsim {
namespace {

/// Checks that every rank has read the same experiment and has the same engine, and gives all of them
/// the tallies that rank 0 resumes from, and its word on whether games are logged.
void agree_on_start(Job& job) {
  Cluster& cluster = *job.host.cluster;
  Study& study = job.study();
  if (cluster.size() == 1) return;
  const std::string digest = Digest().add(record_of(job)).add(std::to_string(study.trials.size())).hex();
  const std::string tallies = cluster.exchange(digest, [&](const std::vector<std::string>& digests) {
    const auto other =
        std::ranges::find_if(digests, [&](const std::string& theirs) { return theirs != digest; });
    if (other != digests.end()) {
      throw InputError(
          fmt::format("rank {} has other settings, files or another build than rank 0; give every machine "
                      "the same",
                      other - digests.begin()));
    }
    ByteWriter out;
    out.number(job.options.logs.bits());
    study.save([&](TallyPlace place, const Tally& tally) {
      out.number(place.trial);
      out.number(place.attempt);
      tally.save(out);
    });
    return out.bytes();
  });
  ByteReader in(tallies);
  job.options.logs = SetOf<Log>(static_cast<unsigned>(in.number(0, 3)));
  while (!in.at_end() && !cluster.leads()) {
    const TallyPlace place{static_cast<std::size_t>(in.number(0, std::ssize(study.trials) - 1)),
                           static_cast<int>(in.number(0, max_attempts))};
    Tally tally = Tally::load(in);
    tally.pack();
    study.restore(place, std::move(tally));
  }
}

std::string describe_work(const Runner& runner, double seconds, std::span<const Trial> trials) {
  const WorkDone& work = runner.work_done();
  if (work.games == 0) return "Every game had been played already.";
  std::set<std::string> steps;
  for (const Trial& trial : trials) steps.insert(trial.variant.info().step + "s");
  const std::string step = listed({steps.begin(), steps.end()}, "and");
  const auto rate = [&](std::uint64_t count) { return rough_count(static_cast<double>(count) / seconds); };
  const std::string played =
      work.rollouts > 0 ? fmt::format("{} and {} in {}: {} of those a second", counted(work.games, "game"),
                                      counted(work.rollouts, "rollout"), duration_text(seconds),
                                      rate(work.games + work.rollouts))
                        : fmt::format("{} ({} {}) in {}: {} games and {} {} a second",
                                      counted(work.games, "game"), with_commas(work.steps), step,
                                      duration_text(seconds), rate(work.games), rate(work.steps), step);
  const int ranks = runner.options().cluster->size();
  const std::string slowing = some_of({work.slowing_settings.begin(), work.slowing_settings.end()}, 3);
  return fmt::format(
      "Played {}, on {}{} with the {} engine{}.{}", played, ranks > 1 ? counted(ranks, "rank") + " of " : "",
      counted(runner.options().threads, "thread"), listed({work.engines.begin(), work.engines.end()}, "and"),
      work.engines.size() > 1 ? "s" : "",
      work.slowing_settings.empty()
          ? ""
          : " The fastest engine doesn't cover " + slowing + " as set here, which affects only the speed.");
}

RunnerOptions runner_options(const Job& job, const RunOptions& options, LongRunWatch& watch) {
  const Study& study = job.study();
  const bool has_precision = !study.trials.empty() && study.trials.front().run_settings().precision > 0;
  const Progress start{0, study.games_left(), study.searches() || has_precision,
                       study.request.stops_when_decided};

  RunnerOptions runner{options.threads, options.simd, options.stop, job.host.cluster};
  runner.after_slice = [&, start, stopwatch = Stopwatch()](std::uint64_t games) {
    Progress now = start;
    now.games = static_cast<double>(games);
    if (start.is_to_next_look) {
      now.all_games = now.games;
      for (const Trial& trial : study.trials)
        now.all_games += static_cast<double>(trial.target - std::min(trial.target, trial.tally.games()));
    }
    watch.see(now, stopwatch.seconds());
    if (options.on_progress) options.on_progress(now);
  };
  const SetOf<Log> logs = job.options.logs;
  if (logs.empty()) return runner;
  const LogRows rows(CsvWriter(job.options.dialect), study.experiment.variants);
  if (logs.has(Log::games)) {
    runner.format_games = [&study, rows](std::size_t trial, const Outcomes& outcomes, std::string& text) {
      rows.add_games(study.trials[trial], outcomes, text);
    };
  }
  if (logs.has(Log::events))
    runner.format_events = [&study, rows](std::size_t trial) {
      return rows.event_format(study.trials[trial]);
    };
  runner.write_log = options.write_log;
  return runner;
}

}  // namespace

Answer execute(Job& job, const RunOptions& options) {
  const StopScope scope(options.stop);
  agree_on_start(job);
  const bool leads = job.host.cluster->leads();
  if (job.options.is_dry_run) return leads ? dry_run(job, options) : Answer{};

  LongRunWatch watch(job, options);
  const Stopwatch stopwatch;
  Runner runner(runner_options(job, options, watch));
  const std::function<Answer()> describe = job.task.play(runner);
  if (!leads) return {};
  const double seconds = std::max(stopwatch.seconds(), 1e-6);

  Answer answer = describe();
  if (job.command->kind >= Command::Kind::playing)
    answer.work = describe_work(runner, seconds, job.study().trials);
  if (runner.work_done().kernel_failed) {
    answer.warnings.emplace_back(
        "a vector kernel or a house rule's traces failed their check, so the plain engine played instead; "
        "the results are right, but slower to come. Please report this");
  }
  answer.source = std::make_shared<std::function<Answer()>>(describe);
  complete(answer, job);
  return answer;
}

}  // namespace popsim
