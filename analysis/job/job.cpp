#include "analysis/job/job.h"

#include <fmt/core.h>

#include <chrono>

#include "analysis/job/agreement.h"
#include "analysis/job/dry_run.h"
#include "analysis/job/follow_ups.h"
#include "analysis/output/log_rows.h"
#include "analysis/output/text.h"
#include "sim/base/stop.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim {
namespace {

constexpr int max_threads = 1024;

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
      "Played {}, on {}{} with the {} engine{}.{}", played, ranks > 1 ? counted(ranks, "rank") + " of " : "",
      counted(runner.options().threads, "thread"), listed({work.engines.begin(), work.engines.end()}, "and"),
      work.engines.size() > 1 ? "s" : "",
      work.slowing_settings.empty() ? "" : " The fastest engine doesn't cover " + slowing + " as set here.");
}

double games_to_targets(std::span<const Trial> trials) {
  double games = 0;
  for (const Trial& trial : trials)
    games += static_cast<double>(trial.target - std::min(trial.target, trial.tally.games()));
  return games;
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
    if (start.is_to_next_look) now.all_games = now.games + games_to_targets(study.trials);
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

/// The options of the request's only source, if that is the record of the same command.
std::optional<Value> recalled_options(const Catalog& catalog, const Request& request, InputCache& cache) {
  if (request.operands.size() != 1) return std::nullopt;
  const Stamp stamp = ExperimentSource::load(request.operands.front(), catalog, cache).stamp;
  return stamp.command == request.command ? std::optional(stamp.options(cache)) : std::nullopt;
}

}  // namespace

JobOptions JobOptions::read(const Command& command, OptionReader& options) {
  JobOptions read;
  if (command.kind >= Command::Kind::logged) {
    read.logs.add_if(
        options.toggle("log-games", "also write games.csv, with a row for each player of each game"),
        Log::games);
    read.logs.add_if(
        options.toggle("log-events", "also write events.csv, with a row for each thing that happens"),
        Log::events);
  }
  if (command.kind >= Command::Kind::playing)
    read.is_dry_run = options.toggle("dry-run", "check everything, list the variants and estimate the time");
  if (command.kind < Command::Kind::listing) return read;
  if (const auto excel = options.choice(
          "excel", {"comma", "semicolon"},
          "CSV with a byte-order mark; `excel`=semicolon also with semicolons and decimal commas",
          Option::Kind::optional))
    read.dialect = *excel == 0 ? Dialect::excel : Dialect::semicolon;
  return read;
}

RunOptions RunOptions::read(const Command& command, OptionReader& options, int usual_threads) {
  if (command.kind < Command::Kind::playing) return {.threads = usual_threads};
  const auto threads = options.count("threads", 1, max_threads,
                                     "default: the cores that the process may use, or 1 for each MPI rank");
  const bool is_scalar =
      options.toggle("no-simd", "play one game at a time, not in vector lanes; the results are the same");
  return {static_cast<int>(threads.value_or(usual_threads)), is_scalar ? Simd::off : Simd::allowed};
}

Job prepare(const Catalog& catalog, Request request, Host host) {
  const Command& command = find_command(request.command);
  request.command = command.name;
  OptionReader options(request, host.front_end, host.inputs,
                       command.kind >= Command::Kind::recorded
                           ? recalled_options(catalog, request, *host.inputs)
                           : std::nullopt);
  const Command::Prepare make_task = command.read(options);
  const JobOptions own = JobOptions::read(command, options);
  options.refuse_the_rest();
  if (request.operands.empty() && options.operands_label() == ExperimentRequest::operands_label) {
    throw InputError(fmt::format("{0} needs a game ({1}) or an experiment file, as in popsim {0} {2}",
                                 command.name, listed(catalog.names(), "or"), catalog.names().front()));
  }

  Job job{&catalog, &command, std::move(request), std::move(host), own, make_task(catalog), options.record()};
  Study& study = job.study();
  study.is_resumable &= command.kind >= Command::Kind::resumable;
  for (const Trial& trial : reported(study.trials)) {
    for (const Goal& goal : study.request.requirements) static_cast<void>(goal.measure_in(trial));
  }
  // An axis is recorded without the folders of the files that it names.
  if (const auto axes = job.recorded_options.find("vary"); axes != job.recorded_options.end()) {
    std::ranges::transform(study.request.experiment.axes, axes->second.as<Value::List>().begin(),
                           &Axis::text);
  }
  for (const auto& [key, values] : study.derived_options) job.recorded_options[key] = values;
  job.warnings = study.experiment.warnings;
  job.notes = study.experiment.notes;
  if (!job.host.keeps_files && !study.warning_without_files.text.empty())
    job.warnings.push_back(job.host.front_end.word(study.warning_without_files.text));
  if (!own.logs.empty() && !job.host.keeps_files)
    throw InputError("a log of the games needs a folder", give_a_folder);
  if (!own.logs.empty() && (!study.is_resumable || study.searches()))
    throw InputError(fmt::format("{} keeps no log of its games", command.name));
  return job;
}

Answer execute(Job& job, const RunOptions& options) {
  const StopScope scope(options.stop);
  agree_on_start(job);
  const bool leads = job.host.cluster->leads();
  if (job.options.is_dry_run)
    return leads ? dry_run(job.study(), {options.threads, options.simd, options.stop}) : Answer{};

  const auto start = std::chrono::steady_clock::now();
  Runner runner(runner_options(job, options));
  const std::function<Answer()> describe = job.task.play(runner);
  if (!leads) return {};
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  Answer answer = describe();
  if (job.command->kind >= Command::Kind::playing)
    answer.work = describe_work(runner, std::max(took.count(), 1e-6), job.study().trials);
  if (runner.work_done().kernel_failed) {
    answer.warnings.emplace_back(
        "the vector kernel failed its check on this processor, so the scalar engine played instead; the "
        "results are right, but slower to come. Please report this");
  }
  answer.source = std::make_shared<std::function<Answer()>>(describe);
  complete(answer, job);
  return answer;
}

void complete(Answer& answer, const Job& job) {
  if (answer.lid)
    answer.hints.push_back(
        {"To get a page to print for the box lid, add `out` DIR.", Hint::When::without_folder});
  std::vector<std::string> notes;
  for (const Hint& hint : answer.hints) {
    if (hint.when != (job.host.keeps_files ? Hint::When::without_folder : Hint::When::with_folder))
      add_once(notes, job.host.front_end.word(hint.text));
  }
  for (std::string& note : notes) answer.say(Role::note, std::move(note));
  for (Statement& statement : answer.statements) {
    if (statement.remedy && statement.remedy->request.command.empty())
      statement.remedy->request = with_more_options(job.request, statement.remedy->request.options);
  }
  for (Example& example : answer.examples)
    example.request = replay_request(job.request, example.variant, example.game);
  std::ranges::stable_sort(answer.statements, {}, &Statement::role);
}

}  // namespace popsim
