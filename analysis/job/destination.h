#pragma once

#include <chrono>
#include <memory>

#include "analysis/job/claim.h"

namespace popsim {

/// All that a job does with its folder: it claims it, saves its progress there, and publishes its answer.
class Destination {
 public:
  /// In a dry run, it checks the claim and changes nothing. Throws InputError.
  Destination(const Catalog& catalog, Job& job);

  void write_games(std::size_t trial, std::string_view text) { spool_->write(trial, text); }

  /// Saves a checkpoint, if the last is a few seconds old.
  void save_if_due();
  /// Returns false if the study can't be resumed, or the folder has all its games already.
  bool save();

  /// Publishes what an interrupted study has to show, if anything. Returns what to tell the user.
  std::string salvage();

  /// Writes the answer's files, run.toml and the report, and adds a note that says where.
  void publish(Answer& answer);

 private:
  using Clock = std::chrono::steady_clock;

  /// Stages run.toml and the copies of the inputs, which may be edited once games are being played.
  void stage_experiment();
  void stage_text(const std::string& name, const std::string& text);
  void write_with_tallies(const Checkpoint& checkpoint, const Write& out) const;

  std::shared_ptr<const Study> study_;
  FrontEnd front_end_;
  CsvWriter csv_;
  std::string record_;
  std::unique_ptr<Folder> folder_;  ///< Null in a dry run.
  FolderClaim claim_;
  std::unique_ptr<Spool> spool_;
  Clock::time_point next_save_ = Clock::now() + std::chrono::seconds(1);
};

}  // namespace popsim
