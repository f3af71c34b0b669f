#pragma once

#include "analysis/job/commands.h"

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

}  // namespace popsim::cli
