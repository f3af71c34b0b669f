#pragma once

#include <string>
#include <vector>

#include "cli/console.h"

namespace popsim::cli {

/// The built-in games and their strategies.
[[nodiscard]] Catalog builtin_catalog();

/// Runs one command line, given without the program's name. Errors go to the console.
[[nodiscard]] Exit execute(const Catalog& catalog, const std::vector<std::string>& words,
                           const Console& console, Cluster& cluster = Cluster::alone());

/// Standard output and standard error.
[[nodiscard]] Console standard_console(const char* program);

/// The whole program, for a main function.
[[nodiscard]] int run_program(const Catalog& catalog, int argc, char** argv);

}  // namespace popsim::cli
