#pragma once

#include <iosfwd>
#include <string>

#include "sim/play/catalog.h"
#include "sim/run/cluster.h"

namespace popsim::cli {

enum class Exit : std::uint8_t { done = 0, failed = 1, bad_input = 2, not_met = 3, interrupted = 130 };

/// Where the program talks to its user.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool shows_progress = false;     ///< Whether `err` is a terminal.
  std::string program = "popsim";  ///< How to call the program, in commands to paste.

  void warn(const std::string& message) const;
  void note(const std::string& message) const;
};

}  // namespace popsim::cli
