// Commands for the user to paste.
#pragma once

#include "analysis/experiment/variant.h"
#include "analysis/studies/answer.h"
#include "cli/command.h"

namespace popsim::cli {

/// Words as a shell needs them.
[[nodiscard]] std::string shell_line(const std::vector<std::string>& words);

/// The same for a file, which may be moved or shared. An absolute path is given from the current folder if it
/// is within that, and else by the file's name alone.
[[nodiscard]] std::string portable_line(const std::vector<std::string>& words);

using WriteLine = std::string (*)(const std::vector<std::string>&);

/// The command that shows one game of a variant.
[[nodiscard]] std::string replay_line(const std::string& program, const Arguments& arguments,
                                      const Variant& variant, std::uint64_t game,
                                      WriteLine line = shell_line);

/// The same command, with a follow-up's changes.
[[nodiscard]] std::string follow_up_line(const std::string& program, const Arguments& arguments,
                                         const FollowUp& follow_up, WriteLine line = shell_line);

/// The command to try first on the file that init writes.
[[nodiscard]] std::string first_use_line(const std::string& program, const Arguments& arguments,
                                         const std::string& file, WriteLine line = shell_line);

/// The command that gives the same files again.
[[nodiscard]] std::string repeating_line(const Arguments& arguments);

}  // namespace popsim::cli
