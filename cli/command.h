#pragma once

#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/play/catalog.h"
#include "sim/run/cluster.h"

namespace popsim::cli {

enum class Exit : std::uint8_t { done = 0, failed = 1, bad_input = 2, not_met = 3, interrupted = 130 };

struct Flag {
  enum class Kind : std::uint8_t {
    single,    ///< Takes a value, and the last one given wins.
    repeated,  ///< Takes a value each time that it is given.
    toggle,    ///< Takes no value.
    optional,  ///< Takes no value, or one joined to it by =.
  };

  std::string name;  ///< With its dashes.
  Kind kind = Kind::toggle;
  std::string value;  ///< What the help calls the value.
  std::string help;

  [[nodiscard]] bool needs_a_value() const { return kind == Kind::single || kind == Kind::repeated; }
};

using Flags = std::vector<Flag>;

[[nodiscard]] Flags operator+(Flags flags, const Flags& more);

/// A command line, parsed.
struct Arguments {
  std::string command;
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>> flags;

  [[nodiscard]] bool has(const std::string& flag) const { return flags.contains(flag); }
  [[nodiscard]] std::vector<std::string> values(const std::string& flag) const;
  [[nodiscard]] std::optional<std::string> value(const std::string& flag) const;

  /// A flag's value as a count within limits. Throws InputError if it is not one.
  [[nodiscard]] std::int64_t count(const std::string& flag, std::int64_t fallback, std::int64_t low,
                                   std::int64_t high) const;

  /// The position of a flag's value among the names, or 0 if it is not given. Throws InputError.
  [[nodiscard]] std::size_t choice(const std::string& flag, const std::vector<std::string>& names) const;
};

/// Where the program talks to its user.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool shows_progress = false;     ///< Whether `err` is a terminal.
  std::string program = "popsim";  ///< How to call the program, in commands to paste.

  void warn(const std::string& message) const;
  void note(const std::string& message) const;
};

/// A command, described once for the parser and the help.
struct Command {
  std::string name;
  std::string summary;
  std::string operands;  ///< What the help calls them. Empty if there are none.
  Flags flags;
  std::vector<std::string> examples;  ///< Each without the program's name.
  bool spreads = false;               ///< Whether the ranks of an MPI job can share its work.
};

}  // namespace popsim::cli
