#pragma once

#include <functional>
#include <span>

#include "analysis/answer.h"
#include "cli/command.h"
#include "sim/run/runner.h"

namespace popsim::cli {

/// What a command wants played, and what it makes of that.
struct Study {
  /// The variants as the user gave them, for run.toml.
  std::vector<Variant> recorded;
  std::vector<Trial> trials;
  std::function<Answer(std::span<const Trial>)> conclude;
  /// The flags that belong to the experiment, and so to its record.
  std::vector<std::string> own_flags{};
};

/// The flags of every command that plays: those of the experiment, the output and the machine.
[[nodiscard]] Flags study_flags();

[[nodiscard]] std::vector<Trial> trials_of(const std::vector<Variant>& variants);

/// Checks the flags and the folder, plays the study, then writes and prints its answer.
[[nodiscard]] Exit conduct(const Invocation& call, Study study);

}  // namespace popsim::cli
