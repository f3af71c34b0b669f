// Whether a job may use a folder, given what is already there.
#pragma once

#include <optional>

#include "analysis/folder/spool.h"

namespace popsim {

/// What to do with the results folder.
struct FolderRequest {
  std::optional<std::string> path{};  ///< Without one, nothing is written.
  bool forces = false;                ///< Whether another experiment's results may be replaced.
  bool resumes = false;

  static FolderRequest read(const Command& command, OptionReader& options);
};

/// How the run that a record describes stands to a job.
struct EarlierRun {
  /// `record` is the text of its run.toml, from the file `place`, and `own_record` that of the job.
  static EarlierRun of(const std::filesystem::path& place, const std::string& record, const Job& job,
                       const std::string& own_record);

  std::string conflict;  ///< Why the job can't be grown from it, in words. Empty if it can.
  std::string growth{};  ///< One thing that the job adds or asks otherwise, in words. Empty if it is a rerun.
  bool has_same_engine = true;
  bool plays_others = false;       ///< Whether the job plays more games, or fewer.
  bool plays_fewer = false;        ///< Only an unfinished run can be held to fewer.
  std::set<std::string> logged{};  ///< The trials that a log of it holds.
  /// By name, its trials whose games serve for one of the job's, and that one's position.
  std::map<std::string, std::size_t> positions{};

  [[nodiscard]] bool has_same_games() const { return conflict.empty() && !plays_others && has_same_engine; }
};

/// What a job takes over.
struct FolderClaim {
  Manifest outgoing;  ///< Earlier results, which go when the new ones are published.
  Manifest kept;      ///< Those that still hold: the logs of the same games, and copies of the same inputs.
  ByLog<std::optional<EarlierLog>> logs;  ///< To go on with.
  bool is_forced = false;                 ///< By this job, or by the unfinished run that it resumes.
  bool mixes_engines = false;
  bool has_resumed = false;
  std::map<std::string, std::string> copies{};  ///< The inputs to copy there, by the names of their copies.
  /// Whether the folder has the whole results of these very games, which are worth more than any part of
  /// them.
  bool has_whole_results = false;
};

/// Changes nothing in the folder. If the job resumes, this gives its study the saved tallies, and has it keep
/// the logs that the earlier run did. Throws InputError if the job would lose something without forcing, or
/// can't go on from what is there. `record` is the job's own run.toml.
[[nodiscard]] FolderClaim claim_folder(Job& job, const FolderRequest& wanted, const std::string& record);

}  // namespace popsim
