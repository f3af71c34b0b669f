#pragma once

// Between command lines and experiments, both ways.

#include "cli/command.h"
#include "sim/experiment/experiment.h"

namespace popsim::cli {

inline constexpr const char* experiment_operands = "GAME_OR_FILE";

/// --games, --seed, --players, --set and --vary.
[[nodiscard]] Flags experiment_flags();

/// What the operands and those flags ask for.
[[nodiscard]] Request request_of(const Invocation& call);

/// Loads and checks an experiment, and prints its warnings.
[[nodiscard]] Experiment load(const Invocation& call, const Request& request);

/// Words as a shell needs them.
[[nodiscard]] std::string shell_line(const std::vector<std::string>& words);

/// The command that shows one game of a variant.
[[nodiscard]] std::string replay_line(const Invocation& call, const Variant& variant, std::uint64_t game);

}  // namespace popsim::cli
