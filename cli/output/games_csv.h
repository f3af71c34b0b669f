#pragma once

#include <span>
#include <vector>

#include "cli/output/csv.h"
#include "cli/output/file.h"
#include "cli/output/folder.h"
#include "sim/run/runner.h"

namespace popsim::cli {

/// Streams games.csv. Variants may be played by turns, so the rows go to a spool, and are put in the
/// order of the variants at the end.
class GamesCsv final : public GameLog {
 public:
  GamesCsv(Folder& folder, CsvWriter csv);

  void format(const Trial& trial, const Outcomes& outcomes, std::string& text) const override;
  void write(std::size_t trial, std::string_view text) override;

  /// Stages the finished file in the folder.
  void finish();

 private:
  /// A stretch of the spool that holds one trial's rows.
  struct Stretch {
    std::size_t trial = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
  };

  Folder& folder_;
  CsvWriter csv_;
  std::array<std::string, max_players + 1> share_by_winners_;
  std::filesystem::path spool_path_;
  OutputFile spool_;
  std::vector<Stretch> stretches_;
};

}  // namespace popsim::cli
