#pragma once

#include <chrono>
#include <fstream>
#include <memory>

#include "analysis/folder/claim.h"

namespace popsim {

/// An interruption, after which a request that resumes goes on from where it came.
class ProgressSaved : public Interrupted {
 public:
  ProgressSaved() : Interrupted("interrupted; the progress is saved") {}
};

/// All that a job does with its folder: it claims it, saves its progress there, and publishes its answer.
class Destination {
 public:
  /// In a dry run, it checks the claim and changes nothing. Throws InputError.
  Destination(Job& job, const FolderRequest& wanted);

  /// Executes the job, saving its progress, and publishes its answer.
  [[nodiscard]] Answer execute(RunOptions options);

 private:
  using Clock = std::chrono::steady_clock;

  /// Saves a checkpoint, if the last is a few seconds old.
  void save_if_due();
  /// Returns false if the study can't be resumed, or the folder has all its games already.
  bool save();

  /// Publishes what an interrupted study has to show, if anything. Returns what to tell the user.
  std::string salvage();

  /// Writes the answer's files, run.toml and the report, and adds a note that says where.
  void publish(Answer& answer);

  /// Stages run.toml and the copies of the inputs, which may be edited once games are being played.
  void stage_experiment();

  Job& job_;
  std::string record_;
  std::unique_ptr<Folder> folder_;  ///< Null in a dry run.
  FolderClaim claim_;
  std::ifstream replaced_checkpoint_;  ///< It stays readable while it is open.
  ByLog<std::unique_ptr<Spool>> spools_;
  Checkpoint unfinished_;  ///< Without its tallies and segments.
  Clock::time_point next_save_ = Clock::now() + std::chrono::seconds(1);
};

}  // namespace popsim
