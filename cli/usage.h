#pragma once

#include <optional>

#include "analysis/job/job.h"
#include "cli/console.h"

namespace popsim::cli {

/// A command as the parser, the help, the manual page and the completion see it.
struct Usage {
  std::string name;
  std::string summary;
  std::string operands;               ///< What the help calls them.
  std::vector<Option> flags;          ///< Named with their dashes, in their help too.
  std::vector<std::string> examples;  ///< Each without the program's name.
};

[[nodiscard]] Usage usage_of(const Command& command);
[[nodiscard]] std::vector<Usage> all_usages();

/// Parses a command line, without the program's name. Returns nothing if it only asked for help or
/// the version, which is then printed. Throws InputError.
[[nodiscard]] std::optional<Request> parse(std::vector<std::string> words, const Console& console);

}  // namespace popsim::cli
