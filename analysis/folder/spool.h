#pragma once

#include <optional>

#include "analysis/folder/folder.h"

namespace popsim {

/// The rows that an earlier run logged: its spool, or the file that it published.
struct EarlierLog {
  std::filesystem::path file;
  std::vector<LogSegment> segments;

  [[nodiscard]] std::uint64_t size() const;
};

/// Where the rows of each of a checkpoint's `logged` tallies are in its finished log, if that is as the run
/// left it.
[[nodiscard]] std::optional<std::vector<LogSegment>> segments_in(Log log, const std::filesystem::path& file,
                                                                 const CsvWriter& csv,
                                                                 const Checkpoint& checkpoint,
                                                                 const std::set<std::string>& logged);

/// Streams the rows of a log. Variants may be played by turns, and with stops between, so the rows
/// go to a spool as they come and are put in the order of the variants at the end.
class Spool {
 public:
  /// Starts a new log, or goes on with an earlier one.
  Spool(Folder& folder, Log log, const std::string& header, const std::optional<EarlierLog>& earlier);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  void write(std::size_t trial, std::string_view text);

  /// Puts all rows on the disk, where they stay for a resumed run, and says what they are.
  const std::vector<LogSegment>& keep();

  /// Stages the log's CSV file.
  void stage();

 private:
  Folder& folder_;
  Log log_;
  std::filesystem::path path_;
  std::uint64_t header_size_;
  std::vector<LogSegment> segments_;
  bool is_kept_;
  FileWriter file_;
};

}  // namespace popsim
