#pragma once

#include <functional>
#include <memory>
#include <span>

#include "analysis/answer/answer.h"
#include "analysis/experiment/options.h"
#include "analysis/studies/common/study.h"

namespace popsim {

/// A request that has been checked: what to play, and how to word what that finds.
struct Task {
  std::shared_ptr<Study> study;
  /// Plays all that is left. The function that it returns words the result, and plays nothing.
  std::function<std::function<Answer()>(Runner&)> play;
  /// What an interruption leaves that is worth keeping, for a study that can't resume.
  std::function<std::optional<Answer>()> salvage = [] { return std::nullopt; };
};

struct Command {
  /// Each kind can do all that those before it can.
  enum class Kind : std::uint8_t {
    document,   ///< It gives one text.
    listing,    ///< It gives tables, in any format.
    recorded,   ///< It has files to keep, with a run.toml.
    playing,    ///< It plays many games, on threads.
    resumable,  ///< It saves its progress, and the ranks of a cluster can share its work.
    logged,     ///< It can log each of its games.
  };
  using Prepare = std::function<Task(const Catalog&)>;

  std::string name;
  std::string summary;
  Kind kind;
  /// Reads the command's typed request. What it returns checks that against the inputs, and throws
  /// InputError.
  Prepare (*read)(OptionReader&);
  Schemas schemas{};  ///< Of all the CSV files that it always writes, and of its own others.
};

[[nodiscard]] std::span<const Command> all_commands();

/// Throws InputError, with the nearest name.
[[nodiscard]] const Command& find_command(const std::string& name);

}  // namespace popsim
