#include "cli/invocation.h"

#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <ostream>

#include "analysis/job/job.h"
#include "analysis/listings/listings.h"
#include "analysis/output/json.h"
#include "analysis/output/text.h"
#include "cli/command_lines.h"
#include "cli/console.h"
#include "sim/base/words.h"
#include "sim/run/threads.h"

namespace popsim::cli {
namespace {

/// While one of these lives, Ctrl-C, SIGTERM and SIGHUP set a flag in place of ending the process.
class InterruptGuard {
 public:
  InterruptGuard() {
    interrupted = false;
    interrupted_at = 0;
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      sigaction(signal, nullptr, &before_[signal]);
      // nohup ignores SIGHUP, so that an overnight run outlives its terminal.
      if (signal != SIGHUP || before_[signal].sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
    }
  }
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard() {
    for (const auto& [signal, action] : before_) sigaction(signal, &action, nullptr);
  }

  static inline std::atomic<bool> interrupted = false;

 private:
  /// A strategy of someone else's may never look at the flag, so a later signal ends the process; files are
  /// only ever renamed into place. One that comes at once doesn't, since `timeout` and mpirun send two.
  static void on_signal(int) {
    const std::time_t now = std::time(nullptr);
    if (!interrupted.exchange(true)) interrupted_at = now;
    if (interrupted_at != 0 && now > interrupted_at + 1) std::_Exit(static_cast<int>(Exit::interrupted));
  }

  static inline std::atomic<std::time_t> interrupted_at = 0;
  std::map<int, struct sigaction> before_;
};

void write_new_file(const std::string& path, const std::string& text) {
  // With "x", testing that there is no such file and creating it are one step.
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (file == nullptr && errno == EEXIST)
    throw InputError(fmt::format("{} already exists, and is left as it is; give another file name", path));
  if (file == nullptr)
    throw InputError(fmt::format("can't create {}: {}; give another file name", path,
                                 std::generic_category().message(errno)));

  const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) == 0 && is_written) return;
  const std::string cause = std::generic_category().message(errno);
  static_cast<void>(std::remove(path.c_str()));
  throw RunError(fmt::format("can't write {}: {}; free some space, and try again", path, cause));
}

void print(const Answer& answer, Format format, const Job& job, const Console& console) {
  const Write out = [&](std::string_view text) { console.out << text; };
  const FrontEnd front_end = front_end_for(console.program);
  if (format == Format::json) {
    write_json(answer, front_end, out);
  } else if (format == Format::lua) {
    const auto file = std::ranges::find(answer.files, lua_definitions_file, &OutputFile::name);
    if (file == answer.files.end())
      throw InputError("the format lua is for a game's hooks; name only the game, and add --hooks");
    file->write(out);
  } else if (format == Format::csv && !answer.tables.empty()) {
    CsvWriter(job.options.dialect).write(answer.tables.front(), out);
  } else {
    out(prose_of(answer, format == Format::markdown ? Markup::markdown : Markup::none, front_end));
  }
  console.out.flush();
}

/// The folder is held only in here, so it is free while a pager holds up the output.
Answer answer_to(Job& job, const Invocation& how, const Console& console) {
  std::optional<Destination> destination;
  if (how.folder.path && job.host.cluster->leads()) destination.emplace(job, how.folder);
  for (const std::string& warning : job.warnings) console.warn(warning);
  for (const std::string& note : job.notes) console.note(note);
  if (const int cores = usable_cores(); how.run.threads > cores) {
    console.warn(fmt::format(
        "--threads is {}, but this process may use only {}{}", how.run.threads, counted(cores, "core"),
        job.host.cluster->size() > 1 ? "; mpirun pins each rank, so give it --bind-to none" : ""));
  }

  const InterruptGuard guard;
  ProgressBar bar(console);
  RunOptions options = how.run;
  options.stop = &InterruptGuard::interrupted;
  options.on_progress = [&](const Progress& progress) { bar.show(progress); };
  options.on_notice = [&](const std::vector<std::string>& lines) {
    bar.clear();
    for (const std::string& line : lines) console.note(line);
  };
  try {
    return destination ? destination->execute(options) : execute(job, options);
  } catch (const TrialFailed& failure) {
    const std::string cause = failure.what();
    throw RunError(
        fmt::format("game {}: {}{} To see it: {}", failure.game() + 1, cause, cause.ends_with('?') ? "" : ".",
                    front_end_for(console.program)
                        .how_to_ask(replay_request(job.request, failure.variant(), failure.game()))));
  }
}

}  // namespace

Invocation Invocation::read(const Command& command, OptionReader& options, int usual_threads) {
  Invocation how{FolderRequest::read(command, options), RunOptions::read(command, options, usual_threads)};
  if (command.kind < Command::Kind::listing) return how;
  std::vector<std::string> formats = {"text", "csv", "json", "markdown"};
  if (command.name == "rules") formats.emplace_back("lua");
  how.format = static_cast<Format>(
      options.choice("format", formats, "what standard output carries (default text)").value_or(0));
  return how;
}

Exit invoke(const Catalog& catalog, const Request& request, const Console& console, Cluster& cluster) {
  OptionReader options(request, front_end_for_files());
  const Command& command = find_command(request.command);
  const Invocation how = Invocation::read(command, options, cluster.size() > 1 ? 1 : usable_cores());
  if (how.folder.resumes && !how.folder.path) throw InputError("resuming needs a folder", give_a_folder);
  OptionReader ahead = options;
  // First of all, since the files that a kill left waiting may be this request's input.
  if (how.folder.path && cluster.leads() && !JobOptions::read(command, ahead).is_dry_run) {
    for (const std::string& warning : Folder::recover(*how.folder.path)) console.warn(warning);
  }
  Job job = prepare(
      catalog, options.rest(),
      {.front_end = options.front_end(), .cluster = &cluster, .keeps_files = how.folder.path.has_value()});

  Answer answer = answer_to(job, how, console);
  if (!cluster.leads()) return Exit::done;
  if (!answer.document_file.empty()) write_new_file(answer.document_file, std::exchange(answer.document, ""));
  if (how.format == Format::json && !how.folder.path) add_variants(answer, job);
  if (answer.failure.empty() || how.format == Format::text || how.format == Format::markdown)
    print(answer, how.format, job, console);
  if (!answer.failure.empty()) throw RunError(answer.failure);
  if (!answer.work.empty()) console.note(answer.work);
  for (const std::string& warning : answer.warnings) console.warn(warning);
  return answer.goals_are_met ? Exit::done : Exit::not_met;
}

}  // namespace popsim::cli
