#include "analysis/job/job.h"

#include <fmt/core.h>

#include <chrono>

#include "analysis/job/agreement.h"
#include "analysis/job/destination.h"
#include "analysis/job/dry_run.h"
#include "analysis/output/game_rows.h"
#include "analysis/output/text.h"
#include "sim/base/stop.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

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
  const Study& study = *job.study;
  const bool has_precision = !study.trials.empty() && study.trials.front().run_settings().precision > 0;
  const Progress start{0, study.games_left(), study.searches() || has_precision,
                       study.request.stops_when_decided};

  RunnerOptions runner{options.threads, options.simd, options.stop, job.request.cluster};
  runner.after_slice = [&, start](std::uint64_t games) {
    Progress now = start;
    now.games = static_cast<double>(games);
    if (start.is_to_next_look) now.all_games = now.games + games_to_targets(study.trials);
    if (options.on_progress) options.on_progress(now);
    if (job.destination) job.destination->save_if_due();
  };
  if (!job.request.folder.logs_games) return runner;
  runner.format_games = [&study, rows = GameRows(CsvWriter(job.request.folder.dialect))](
                            std::size_t trial, const Outcomes& outcomes, std::string& text) {
    rows(study.trials[trial], outcomes, text);
  };
  runner.write_games = [&job](std::size_t trial, std::string_view text) {
    job.destination->write_games(trial, text);
  };
  return runner;
}

Answer play_and_publish(Job& job, const RunOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  Runner runner(runner_options(job, options));
  job.study->play(runner);
  job.study->play_checks(runner);
  if (!job.request.cluster->leads()) return {};
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  Answer answer = job.study->answer();
  answer.source = job.study;
  if (job.destination) answer.hints.erase(Hint::write_all_rows);
  if (answer.lid && !job.destination) answer.hints.insert(Hint::write_the_lid);
  if (job.destination && answer.hints.erase(Hint::keep_what_was_learned) > 0)
    answer.hints.insert(Hint::seat_what_was_learned);
  if (const auto& word = job.request.front_end.word_hint)
    std::ranges::transform(answer.hints, std::back_inserter(answer.notes), word);
  if (job.destination) job.destination->publish(answer);
  if (info_of(job.request.study.kind).plays)
    answer.work = describe_work(runner, std::max(took.count(), 1e-6), job.study->trials);
  if (runner.work_done().kernel_failed) {
    answer.warnings.emplace_back(
        "the vector kernel failed its check on this processor, so the scalar engine played instead; the "
        "results are right, but slower to come. Please report this");
  }
  return answer;
}

}  // namespace

Job prepare(const Catalog& catalog, const Request& request) {
  const FolderRequest& folder = request.folder;
  const StudyInfo& info = info_of(request.study.kind);
  if ((folder.resumes || folder.logs_games) && !folder.path)
    throw HintedError(folder.resumes ? "resuming needs a folder" : "a log of the games needs a folder",
                      Hint::give_a_folder);
  if (folder.path && !info.plays && info.files.empty())
    throw InputError(fmt::format("{} writes no folder", info.name));

  // First of all, since the files that a kill left waiting may be this request's input.
  const bool writes = folder.path && request.cluster->leads();
  std::vector<std::string> warnings =
      writes && !request.is_dry_run ? Folder::recover(*folder.path) : std::vector<std::string>{};

  // A request that is prepared again must see its files as they are by then.
  StudyRequest wanted = request.study;
  wanted.experiment.cache = std::make_shared<InputCache>();
  Job job{request, make_study(catalog, std::move(wanted))};
  job.warnings = job.study->experiment.warnings;
  std::ranges::move(warnings, std::back_inserter(job.warnings));
  job.notes = job.study->experiment.notes;
  if (!folder.path && (request.study.kind == StudyKind::learn || job.study->request.adapts)) {
    const auto& word = request.front_end.word_hint;
    job.warnings.push_back("what is learned will not be saved." +
                           (word ? " " + word(Hint::keep_what_was_learned) : ""));
  }
  if (folder.resumes && info.is_resumable && !job.study->can_resume())
    throw HintedError("a run whose players are learned can't be resumed", Hint::force_to_start_over);
  if (folder.logs_games && (!job.study->can_resume() || job.study->searches()))
    throw InputError(fmt::format("{} keeps no log of its games", info.name));

  if (writes) job.destination = std::make_shared<Destination>(catalog, job);
  agree_on_start(job);
  return job;
}

Answer execute(Job& job, const RunOptions& options) {
  const StopScope scope(options.stop);
  if (job.request.is_dry_run) {
    return job.request.cluster->leads() ? dry_run(*job.study, {options.threads, options.simd, options.stop})
                                        : Answer{};
  }
  try {
    return play_and_publish(job, options);
  } catch (const Interrupted&) {
    if (job.destination && job.destination->save()) throw ProgressSaved();
    const StopScope finishing(nullptr);
    if (const std::string kept = job.destination ? job.destination->salvage() : ""; !kept.empty())
      throw Interrupted("interrupted. " + kept);
    throw;
  }
}

}  // namespace popsim
