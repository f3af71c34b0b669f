#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "analysis/statistics/intervals.h"
#include "analysis/studies/common/trial.h"
#include "sim/play/catalog.h"
#include "tests/support/catch.h"

namespace popsim::test {

using Strings = std::vector<std::string>;

/// A simulated figure may miss the truth by this many standard errors: once in 150,000 checks.
inline constexpr double tolerated_errors = 4.5;

const Catalog& catalog();

/// A game's name or a file, with each KEY=VALUE set.
Variant variant_of(const std::string& source, const Strings& settings = {});

/// Plays that variant's `games` on two threads.
Trial played(const std::string& source, const Strings& settings);

Estimate measured(const Trial& trial, const std::string& metric);

/// The standard error behind a 95% interval.
inline double error_of(const Estimate& estimate) { return estimate.half_width() / 1.96; }

struct Output {
  int status = 0;
  std::string out;
  std::string err;
};

/// A long run prints a notice and lines of progress, and whether a run is long depends on the machine. So no
/// test sees them.
std::string without_progress(const std::string& text);

/// Runs a command line in this process.
Output popsim(const Strings& words);

/// The same for a line of words between single spaces, with --out added if `out` is given.
Output run(const std::string& line, const std::string& out = "");

/// Runs a line of bash, in which `popsim` is the built program. For signals, limits and terminals.
Output shell(const std::string& line);

/// Starts a command, and once a `condition` of bash holds, runs `then`. Both may use the command's id, $job.
/// The status is the command's. Nothing is timed: only a command that hangs is killed, after ten minutes.
Output shell_until(const std::string& command, const std::string& condition, const std::string& then);

/// Standard error without the line about speed, which differs from run to run.
std::string remarks(const Output& output);

/// A folder that lasts as long as this does.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string operator/(const std::string& name) const { return (path_ / name).string(); }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// The content of each CSV file in a subfolder.
  [[nodiscard]] std::map<std::string, std::string> csv_files(const std::string& folder) const;

 private:
  std::filesystem::path path_;
};

/// Of everything in a folder, hidden or not, by its path from there.
std::map<std::string, std::string> digests_in(const std::string& folder);

using Record = std::map<std::string, std::string>;

/// The rows of an RFC 4180 text, by column name.
std::vector<Record> parse_csv(const std::string& text);

/// The one row that has all these cells.
Record row_with(const std::vector<Record>& rows, const Record& cells);

inline double number_in(const Record& row, const std::string& column) { return std::stod(row.at(column)); }

/// A file of the checkout.
inline std::string in_project(const std::string& path) { return std::string(POPSIM_SOURCE_DIR) + "/" + path; }

}  // namespace popsim::test
