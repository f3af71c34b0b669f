// Writes the man page and the completions into the current folder. The build runs it.

#include <fstream>

#include "cli/manual/manual.h"
#include "cli/program.h"

int main() {
  using namespace popsim::cli;
  const popsim::Catalog catalog = builtin_catalog();
  const auto write = [&](const char* name, const auto& text_of) {
    return (std::ofstream(name) << text_of(all_usages(), catalog) << std::flush).good();
  };
  return write("popsim.1", man_page) && write("popsim.bash", bash_completion) &&
                 write("_popsim", zsh_completion)
             ? 0
             : 1;
}
