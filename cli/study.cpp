#include "cli/study.h"

#include <fmt/core.h>

#include <optional>
#include <set>

#include "analysis/precision.h"
#include "cli/dry_run.h"
#include "cli/interrupts.h"
#include "cli/output/games_csv.h"
#include "cli/output/printer.h"
#include "cli/output/progress.h"
#include "cli/output/text.h"
#include "cli/request.h"
#include "sim/experiment/record.h"
#include "sim/run/threads.h"
#include "sim/text/words.h"

namespace popsim::cli {
namespace {

constexpr int max_threads = 1024;

Value record_of(const Invocation& call, const Study& study) {
  std::vector<std::string> command = {call.arguments.command};
  for (const std::string& flag : study.own_flags) {
    for (const std::string& value : call.arguments.values(flag))
      command.push_back(value == "true" ? flag : fmt::format("{}={}", flag, value));
  }
  return make_record(study.recorded, command);
}

double planned_games(std::span<const Trial> trials) {
  double games = 0;
  for (const Trial& trial : trials)
    games += static_cast<double>(trial.variant.terms().games - trial.tally.games());
  return games;
}

std::string describe_work(const Runner& runner, std::span<const Trial> trials) {
  std::set<std::string> steps;
  std::set<std::string> engines;
  for (const Trial& trial : trials) {
    steps.insert(trial.variant.info().step + "s");
    if (!trial.engine.empty()) engines.insert(trial.engine);
  }
  const std::string step = listed({steps.begin(), steps.end()}, "and");
  const double seconds = std::max(runner.seconds(), 1e-6);
  return fmt::format("Played {} ({} {}) in {}: {} games and {} {} a second, on {} with the {} engine{}.",
                     counted(runner.games_played(), "game"), with_commas(runner.steps_played()), step,
                     duration_text(seconds),
                     rough_count(static_cast<double>(runner.games_played()) / seconds),
                     rough_count(static_cast<double>(runner.steps_played()) / seconds), step,
                     counted(runner.options().threads, "thread"),
                     listed({engines.begin(), engines.end()}, "and"), engines.size() > 1 ? "s" : "");
}

}  // namespace

Flags study_flags() {
  using enum Flag::Kind;
  return experiment_flags() +
         Flags{
             {"--precision", single, "X",
              "stop once every win rate is known to ± X, with --games as the cap"},
             {"--out", single, "DIR", "where the files go; without it nothing is written"},
             {"--force", toggle, "", "replace another experiment's results in that folder"},
             {"--log-games", toggle, "", "also write games.csv, with a row for each player of each game"},
             {"--dry-run", toggle, "", "check everything, list the variants and estimate the time"},
             {"--threads", single, "N", "default: the cores that the process may use"},
             {"--no-simd", toggle, "",
              "play one game at a time, without the vector kernel; the results are the same"},
         } +
         Printer::flags();
}

std::vector<Trial> trials_of(const std::vector<Variant>& variants) {
  return {variants.begin(), variants.end()};
}

Exit conduct(const Invocation& call, Study study) {
  const Arguments& arguments = call.arguments;
  const Printer printer(call);
  RunOptions options{.threads =
                         static_cast<int>(arguments.count("--threads", usable_cores(), 1, max_threads))};
  if (arguments.has("--no-simd")) options.simd = Simd::off;
  const std::optional<std::string> out = arguments.value("--out");
  if (!out && arguments.has("--log-games"))
    throw InputError("--log-games writes games.csv, so it needs a folder; add --out DIR");

  Value record;
  if (out) {
    record = record_of(call, study);
    Folder::check_writable(*out);
    if (!arguments.has("--force")) Folder::check_not_taken(*out, record);
  }
  if (arguments.has("--dry-run")) {
    printer.print(dry_run(study.trials, planned_games(study.trials), options));
    return Exit::done;
  }

  const InterruptGuard guard;
  std::optional<Folder> folder;
  std::optional<GamesCsv> log;
  if (out) folder.emplace(*out);
  if (folder && arguments.has("--log-games")) options.log = &log.emplace(*folder, printer.csv());

  std::optional<Progress> progress(std::in_place, call.console, planned_games(study.trials),
                                   study.trials.front().variant.terms().precision > 0);
  std::optional<Runner> runner;
  options.stop = &InterruptGuard::flag();
  options.after_slice = [&] { progress->show(runner->games_played()); };
  play_all(runner.emplace(options), study.trials);
  progress.reset();

  Answer answer = study.conclude(study.trials);
  for (std::string& warning : precision_warnings(study.trials)) answer.warnings.push_back(std::move(warning));
  answer.notes.emplace_back(
      "Intervals are 95%. They cover sampling error only, not wrong assumptions, which popsim settings marks "
      "A.");
  answer.notes.push_back(describe_work(*runner, study.trials));
  if (folder) {
    if (log) log->finish();
    for (const Table& table : answer.tables) folder->stage(table.name + ".csv", printer.csv().table(table));
    for (const auto& [name, content] : answer.files) folder->stage(name, content);
    folder->stage("run.toml", record_text(record));
    folder->publish();
    answer.notes.push_back(fmt::format("The results are in {}.", folder->path().string()));
  }
  printer.print(answer);
  return answer.goals_are_met ? Exit::done : Exit::not_met;
}

}  // namespace popsim::cli
