#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/job/job.h"

namespace popsim {

/// Some of one trial's rows of a log. In a list of these, each follows the last in the file.
struct LogSegment {
  static constexpr std::int64_t unwanted = -1;

  std::int64_t trial = 0;
  std::uint64_t size = 0;

  bool operator==(const LogSegment&) const = default;
};

/// All that is needed to go on with a run. docs/files.md gives the layout.
struct Checkpoint {
  static constexpr int format = 3;
  static constexpr const char* file_name = "checkpoint.bin";
  static constexpr std::string_view heading = "popsim checkpoint\n";

  struct SavedTally {
    std::string name;  ///< Of its variant.
    int attempt = 0;
    Tally tally;
  };

  struct SavedLog {
    std::string header;  ///< The first line of the spool, or nothing if there is none.
    std::vector<LogSegment> segments;
  };

  std::string record;  ///< The text of run.toml.
  bool is_finished = false;
  bool is_forced = false;  ///< Whether an unfinished run was let replace other results.
  ByLog<SavedLog> logs{};
  std::vector<SavedTally> tallies{};

  /// Writes it with its own tallies, and then with those of `study`, which saves copying them.
  void write(const Write& out, const Study* study = nullptr) const;

  /// As decode. It reads no file into memory that is damaged, or too large for a run of so many variants.
  static Checkpoint read(const std::filesystem::path& file, std::size_t variants);

  /// Throws InputError, with the reason, unless the bytes are whole and of a known format.
  static Checkpoint decode(std::string_view bytes);
};

}  // namespace popsim
