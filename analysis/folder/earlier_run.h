#pragma once

#include <filesystem>
#include <optional>

#include "analysis/job/job.h"

namespace popsim {

/// How the run that a record describes stands to a study.
class EarlierRun {
 public:
  /// `record` is the text of its run.toml, from the file `place`, and `own_record` that of the study.
  EarlierRun(const std::filesystem::path& place, const std::string& record, const Job& job,
             const std::string& own_record);

  /// Why the study can't be grown from it, in words. Empty if it can.
  std::string conflict;
  /// One thing that the study adds or asks otherwise, in words. Empty if it is a rerun.
  std::string growth;
  bool has_same_engine = true;
  bool plays_fewer =
      false;  ///< Whether the study asks for fewer games, which only an unfinished run can be held to.

  /// A trial of the earlier run.
  struct Match {
    bool is_logged = false;
    std::optional<std::size_t> position;  ///< Among the study's trials, if its games serve for one.
  };
  [[nodiscard]] Match match_of(const std::string& name) const;

  [[nodiscard]] bool has_same_games() const { return conflict.empty() && !plays_more_ && has_same_engine; }

 private:
  /// Has each recorded input read from the study's file of the same digest, wherever that is now.
  void match_inputs(const Value& record, const Study& study, InputCache& cache);
  void compare_stamps(const Value& stamp, const Job& earlier, const Job& job);
  void compare_variants(const Study& earlier, const Study& study);
  void match_trials(const Study& earlier, const Study& study);
  void grow(std::string how);

  std::map<std::string, Match> matches_;
  bool plays_more_ = false;
};

}  // namespace popsim
