#pragma once

// The files that describe the program to man and to shells. They are made from the commands' own
// descriptions when popsim is built, so they can't fall behind.

#include <span>
#include <string>

#include "cli/usage.h"

namespace popsim::cli {

[[nodiscard]] std::string man_page(std::span<const Usage> commands, const Catalog& catalog);
[[nodiscard]] std::string bash_completion(std::span<const Usage> commands, const Catalog& catalog);
[[nodiscard]] std::string zsh_completion(std::span<const Usage> commands, const Catalog& catalog);

}  // namespace popsim::cli
