#include "cli/program.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "cli/commands/commands.h"
#include "cli/output/text.h"
#include "cli/parser.h"
#include "cli/request.h"
#include "sim/run/runner.h"

namespace popsim::cli {
namespace {

Exit dispatch(const Catalog& catalog, const std::vector<std::string>& words, const Console& console) {
  const std::optional<Arguments> arguments = parse(words, all_commands(), console);
  if (!arguments) return Exit::done;
  const Invocation call{catalog, console, *arguments};
  try {
    return std::ranges::find(all_commands(), arguments->command, &Command::name)->run(call);
  } catch (const TrialFailed& failure) {
    throw RunError("game " + std::to_string(failure.game() + 1) + ": " + failure.what() +
                   ". To see it: " + replay_line(call, failure.variant(), failure.game()));
  }
}

}  // namespace

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = {
      run_command(), replay_command(), settings_command(), metrics_command(), init_command(),
  };
  return commands;
}

Exit execute(const Catalog& catalog, const std::vector<std::string>& words, const Console& console) {
  const auto fail = [&](const std::string& message, Exit status) {
    console.err << "popsim: " << printable(message) << '\n';
    return status;
  };
  try {
    const Exit status = dispatch(catalog, words, console);
    return console.out.flush() ? status
                               : fail("can't write to standard output; is the disk full?", Exit::failed);
  } catch (const InputError& error) {
    return fail(error.what(), Exit::bad_input);
  } catch (const Interrupted& error) {
    return fail(error.what(), Exit::interrupted);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; play fewer variants at a time, or use fewer threads", Exit::failed);
  } catch (const std::exception& error) {
    return fail(error.what(), Exit::failed);
  }
}

int run_program(const Catalog& catalog, int argc, char** argv) {
  // A file size limit is then reported like a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // scripts/popsim says how it was called, since a checkout has no popsim on the PATH.
  const char* called_as = std::getenv("POPSIM_CALLED_AS");  // NOLINT(concurrency-mt-unsafe): no thread yet
  const Console console{std::cout, std::cerr, isatty(STDERR_FILENO) == 1,
                        called_as != nullptr ? called_as : argv[0]};
  return static_cast<int>(execute(catalog, {argv + 1, argv + argc}, console));
}

}  // namespace popsim::cli
