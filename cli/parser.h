#pragma once

#include <optional>
#include <span>

#include "cli/command.h"

namespace popsim::cli {

/// Parses a command line, without the program's name. Returns nothing if it only asked for help or
/// the version, which is then printed. Throws InputError.
[[nodiscard]] std::optional<Arguments> parse(std::vector<std::string> words,
                                             std::span<const Command> commands, const Console& console);

}  // namespace popsim::cli
