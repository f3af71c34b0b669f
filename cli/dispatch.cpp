#include "cli/dispatch.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <ostream>

#include "analysis/output/json.h"
#include "analysis/output/prose.h"
#include "cli/command_lines.h"
#include "cli/interrupts.h"
#include "cli/progress.h"
#include "cli/request.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/run/threads.h"

namespace popsim::cli {
namespace {

enum class Format : std::uint8_t { text, csv, json, markdown };

constexpr int max_threads = 1024;

void write_new_file(const std::string& path, const std::string& text) {
  // With "x", testing that there is no such file and creating it are one step.
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (file == nullptr && errno == EEXIST)
    throw InputError(
        fmt::format("{} already exists, and is left as it is; name another file after the game", path));
  if (file == nullptr)
    throw InputError(fmt::format("can't create {}: {}; name another file after the game", path,
                                 std::generic_category().message(errno)));

  const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) == 0 && is_written) return;
  const std::string cause = std::generic_category().message(errno);
  static_cast<void>(std::remove(path.c_str()));
  throw RunError(fmt::format("can't write {}: {}; free some space, and try again", path, cause));
}

void print(const Answer& answer, Format format, const Request& request, const Console& console) {
  const Write out = [&](std::string_view text) { console.out << text; };
  if (format == Format::json) {
    write_json(answer, out);
  } else if (format == Format::csv && !answer.tables.empty()) {
    CsvWriter(request.folder.dialect).write(answer.tables.front(), out);
  } else {
    console.out << prose_of(answer, format == Format::markdown ? Markup::markdown : Markup::none,
                            request.front_end);
  }
  console.out.flush();
}

Answer execute_with_progress(Job& job, RunOptions options, const Console& console) {
  const InterruptGuard guard;
  ProgressBar bar(console);
  options.stop = &InterruptGuard::flag();
  options.on_progress = [&](const Progress& progress) { bar.show(progress); };
  return popsim::execute(job, options);
}

}  // namespace

Exit dispatch(const Catalog& catalog, const Arguments& arguments, const Console& console, Cluster& cluster) {
  const auto format = static_cast<Format>(arguments.choice("--format", {"text", "csv", "json", "markdown"}));
  const int cores = usable_cores();
  const RunOptions options{.threads = static_cast<int>(
                               arguments.count("--threads", cluster.size() > 1 ? 1 : cores, 1, max_threads)),
                           .simd = arguments.has("--no-simd") ? Simd::off : Simd::allowed};
  Request request = request_of(arguments, catalog);
  request.cluster = &cluster;

  Job job = prepare(catalog, request);
  for (const std::string& warning : job.warnings) console.warn(warning);
  for (const std::string& note : job.notes) console.note(note);
  if (options.threads > cores) {
    console.warn(fmt::format("--threads is {}, but this process may use only {}{}", options.threads,
                             counted(cores, "core"),
                             cluster.size() > 1 ? "; mpirun pins each rank, so give it --bind-to none" : ""));
  }

  const Answer answer = execute_with_progress(job, options, console);
  job.destination.reset();  // The folder is free while a pager holds up the output.
  if (!cluster.leads()) return Exit::done;
  if (const std::string file = request.study.kind == StudyKind::init ? new_file_of(arguments, catalog) : "-";
      file != "-") {
    write_new_file(file, answer.document);
    console.out << printable(fmt::format(
                       "Wrote {}. {} with: {}", file,
                       arguments.has("--players") ? "Even out the table" : "Edit it, then play it",
                       first_use_line(console.program, arguments, file)))
                << '\n';
    return Exit::done;
  }

  request.front_end.how_to_replay = [&](const Example& example) {
    return replay_line(console.program, arguments, example.variant, example.game);
  };
  request.front_end.how_to_follow_up = [&](const FollowUp& follow_up) {
    return follow_up_line(console.program, arguments, follow_up);
  };
  if (answer.failure.empty() || format == Format::text || format == Format::markdown)
    print(answer, format, request, console);
  if (!answer.failure.empty()) throw RunError(answer.failure);
  if (!answer.work.empty()) console.note(answer.work);
  for (const std::string& warning : answer.warnings) console.warn(warning);
  return answer.goals_are_met ? Exit::done : Exit::not_met;
}

}  // namespace popsim::cli
