// Plays a job that has been prepared, or estimates how long that would take.

#include <fmt/core.h>

#include <chrono>

#include "analysis/job/job.h"
#include "analysis/output/log_rows.h"
#include "analysis/output/text.h"
#include "sim/base/stop.h"
#include "sim/run/threads.h"

namespace popsim {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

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

double seconds_per_game(const Trial& trial, Simd simd) {
  const auto engine = trial.variant.setup->engine(simd);
  const auto worker = engine->worker();
  const auto outcomes = std::make_unique<Outcomes>();
  Tally tally = trial.tally.emptied();
  const auto start = Clock::now();
  // It starts with one game, since a searching player's may take a second.
  for (std::uint64_t block = 0, games = 1; block == 0 || seconds_since(start) < 0.03;
       ++block, games = std::min<std::uint64_t>(2 * games, block_size)) {
    outcomes->games = {block * block_size, block * block_size + games};
    try {
      worker->play(*outcomes);
    } catch (const GameFailed& failure) {
      throw TrialFailed(failure, trial.variant);
    }
    tally.add(*outcomes);
  }
  return seconds_since(start) / static_cast<double>(tally.games());
}

/// Lists a study's variants, and estimates from a few of their games how long it would take.
Answer dry_run(const Study& study, const RunnerOptions& options) {
  const std::vector<Trial>& trials = study.trials;
  const double games = study.games_left();
  const std::size_t samples = std::min<std::size_t>(trials.size(), 16);
  double sampled_seconds = 0;
  double sampled_games = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const Trial& trial = trials[(2 * sample + 1) * trials.size() / (2 * samples)];
    const auto own_games = static_cast<double>(trial.variant.run_settings().games);
    sampled_seconds += own_games * seconds_per_game(trial, options.simd) * (trial.reference ? 2 : 1);
    sampled_games += own_games;
  }
  double seconds = games * sampled_seconds / sampled_games / std::min(options.threads, usable_cores());

  const auto start = Clock::now();
  const double share = study.sample_further_work(options);
  seconds += seconds_since(start) / share;

  Table variants{"variants", {"variant", "game", "players", "games"}};
  for (const Trial& trial : trials) {
    const RunSettings& run = trial.variant.run_settings();
    variants.rows.push_back({trial.variant.name, trial.variant.info().name, run.player_count(), run.games});
  }
  Answer answer;
  answer.say(Role::verdict,
             fmt::format("The settings are valid: {}, and up to {} games, which would take about {} on {}.",
                         counted(trials.size(), "variant"), rough_count(games), duration_text(seconds),
                         counted(options.threads, "thread")));
  if (study.request.stops_when_decided)
    answer.say(Role::verdict, "It stops once all is decided, which is usually far sooner.");
  if (const std::size_t skipped = study.experiment.skipped.size(); skipped > 0)
    answer.say(Role::verdict, fmt::format("To be skipped, since the settings don't fit together: {}.",
                                          counted(skipped, "combination")));
  answer.overview = {variants};
  answer.tables = {variants};
  return answer;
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
  const std::string slowing = listed({work.slowing_settings.begin(), work.slowing_settings.end()}, "and");
  return fmt::format(
      "Played {}, on {}{} with the {} engine{}.{}{}", played,
      ranks > 1 ? counted(ranks, "rank") + " of " : "", counted(runner.options().threads, "thread"),
      listed({work.engines.begin(), work.engines.end()}, "and"), work.engines.size() > 1 ? "s" : "",
      std::ranges::any_of(trials, [](const Trial& trial) { return trial.reference != nullptr; })
          ? " The baseline is played again beside each variant."
          : "",
      work.slowing_settings.empty() ? "" : " The fastest engine doesn't cover " + slowing + " as set here.");
}

RunnerOptions runner_options(const Job& job, const RunOptions& options) {
  const Study& study = job.study();
  const bool has_precision = !study.trials.empty() && study.trials.front().run_settings().precision > 0;
  const Progress start{0, study.games_left(), study.searches() || has_precision,
                       study.request.stops_when_decided};

  RunnerOptions runner{options.threads, options.simd, options.stop, job.host.cluster};
  runner.after_slice = [&, start](std::uint64_t games) {
    Progress now = start;
    now.games = static_cast<double>(games);
    if (start.is_to_next_look) {
      now.all_games = now.games;
      for (const Trial& trial : study.trials)
        now.all_games += static_cast<double>(trial.target - std::min(trial.target, trial.tally.games()));
    }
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
  if (job.options.is_dry_run)
    return leads ? dry_run(job.study(), {options.threads, options.simd, options.stop}) : Answer{};

  const auto start = Clock::now();
  Runner runner(runner_options(job, options));
  const std::function<Answer()> describe = job.task.play(runner);
  if (!leads) return {};
  const double seconds = std::max(seconds_since(start), 1e-6);

  Answer answer = describe();
  if (job.command->kind >= Command::Kind::playing)
    answer.work = describe_work(runner, seconds, job.study().trials);
  if (runner.work_done().kernel_failed) {
    answer.warnings.emplace_back(
        "the vector kernel failed its check on this processor, so the scalar engine played instead; the "
        "results are right, but slower to come. Please report this");
  }
  answer.source = std::make_shared<std::function<Answer()>>(describe);
  complete(answer, job);
  return answer;
}

}  // namespace popsim
