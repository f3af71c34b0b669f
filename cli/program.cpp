#include "cli/program.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "analysis/job/job.h"
#include "cli/command_lines.h"
#include "cli/invocation.h"
#include "cli/usage.h"
#include "sim/base/unicode.h"

namespace popsim::cli {
namespace {

Exit parse_and_invoke(const Catalog& catalog, const std::vector<std::string>& words, const Console& console,
                      Cluster& cluster) {
  const std::optional<Request> request = parse(words, console);
  if (!request) return Exit::done;
  const bool spreads = find_command(request->command).kind >= Command::Kind::spread;
  if (!spreads && cluster.size() > 1) {
    if (!cluster.leads()) return Exit::done;
    console.note(request->command + " can't be spread over ranks, so it runs on rank 0 alone.");
  }
  return invoke(catalog, *request, console, spreads ? cluster : Cluster::alone());
}

}  // namespace

Exit execute(const Catalog& catalog, const std::vector<std::string>& words, const Console& console,
             Cluster& cluster) {
  const auto fail = [&](const std::string& message, Exit status) {
    console.err << "popsim: " << printable(message) << '\n';
    return status;
  };
  try {
    const Exit status = parse_and_invoke(catalog, words, console, cluster);
    return console.out.flush() ? status
                               : fail("can't write to standard output; is the disk full?", Exit::failed);
  } catch (const ProgressSaved& error) {
    return fail(std::string(error.what()) + ", and the same command with --resume goes on from it",
                Exit::interrupted);
  } catch (const InputError& error) {
    return fail(front_end_for(console.program).word(error), Exit::bad_input);
  } catch (const Interrupted& error) {
    return fail(error.what(), Exit::interrupted);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; play fewer variants at a time, or use fewer threads", Exit::failed);
  } catch (const std::exception& error) {
    return fail(error.what(), Exit::failed);
  }
}

Console standard_console(const char* program) {
  // If a standard stream is closed, the next file to be opened would take its place.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) static_cast<void>(open("/dev/null", O_RDWR));
  }
  // A file size limit is then reported like a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // scripts/popsim says how it was called, since a checkout has no popsim on the PATH.
  const char* called_as = std::getenv("POPSIM_CALLED_AS");  // NOLINT(concurrency-mt-unsafe): no thread yet
  return {std::cout, std::cerr, isatty(STDERR_FILENO) == 1, called_as != nullptr ? called_as : program};
}

int run_program(const Catalog& catalog, int argc, char** argv) {
  return static_cast<int>(execute(catalog, {argv + 1, argv + argc}, standard_console(argv[0])));
}

}  // namespace popsim::cli
