// Commands for the user to paste.
#pragma once

#include "analysis/experiment/options.h"

namespace popsim::cli {

/// Words as a shell needs them.
[[nodiscard]] std::string shell_line(const std::vector<std::string>& words);

/// Names options as flags, and gives requests as commands that begin with `program`.
[[nodiscard]] FrontEnd front_end_for(const std::string& program);

/// The same for a file, which may be moved or shared. An absolute path is given from the current folder if it
/// is within that, and else by the file's name alone.
[[nodiscard]] FrontEnd front_end_for_files();

}  // namespace popsim::cli
