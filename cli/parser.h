#pragma once

#include <optional>

#include "analysis/experiment/options.h"
#include "cli/console.h"

namespace popsim::cli {

/// Parses a command line, without the program's name. Returns nothing if it only asked for help or
/// the version, which is then printed. Throws InputError.
[[nodiscard]] std::optional<Request> parse(std::vector<std::string> words, const Console& console);

}  // namespace popsim::cli
