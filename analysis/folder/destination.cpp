#include "analysis/folder/destination.h"

#include <fmt/core.h>

#include "analysis/output/log_rows.h"
#include "sim/base/stop.h"

namespace popsim {

Destination::Destination(Job& job, const FolderRequest& wanted) : job_(job), record_(record_of(job)) {
  const std::filesystem::path path = wanted.path.value_or("");
  Folder::check_writable(path);
  if (!job.options.is_dry_run) folder_ = std::make_unique<Folder>(path);
  claim_ = claim_folder(job, wanted, record_);
  if (!folder_) return;
  if (claim_.mixes_engines) record_ = record_of(job, true);

  for (const std::string& name : Folder::taken_names(path)) folder_->set_aside(name);
  stage_experiment();
  const SetOf<Log> logs = job.options.logs;
  unfinished_ = {record_, false, claim_.is_forced};
  const LogRows rows(CsvWriter(job.options.dialect), job.study().experiment.variants);
  for (const Log log : logs) unfinished_.logs[log].header = rows.header(log);
  const bool has_spool =
      std::ranges::any_of(Folder::spool_names.items, [&](const char* name) { return is_there(path / name); });
  if (claim_.is_forced && !claim_.has_resumed && job_.study().is_resumable) {
    // From here on, to resume is to go on with this run, and not with the one that it replaces.
    if (!has_spool) replaced_checkpoint_.open(path / Checkpoint::file_name, std::ios::binary);
    folder_->replace(Checkpoint::file_name, [&](const Write& out) { unfinished_.write(out); });
  } else if (!claim_.has_resumed && !claim_.has_whole_results && has_spool) {
    // A new spool would not be the one that it describes.
    std::filesystem::remove(path / Checkpoint::file_name);
  }
  for (const Log log : logs)
    spools_[log] = std::make_unique<Spool>(*folder_, log, unfinished_.logs[log].header, claim_.logs[log]);
  std::ranges::move(folder_->take_warnings(), std::back_inserter(job.warnings));
}

Answer Destination::execute(RunOptions options) {
  if (!folder_) return popsim::execute(job_, options);
  options.on_progress = [this, show = options.on_progress](const Progress& progress) {
    if (show) show(progress);
    save_if_due();
  };
  options.write_log = [this](Log log, std::size_t trial, std::string_view text) {
    spools_[log]->write(trial, text);
  };
  try {
    const StopScope scope(options.stop);
    Answer answer = popsim::execute(job_, options);
    publish(answer);
    answer.files.clear();
    return answer;
  } catch (const Interrupted&) {
    if (save()) throw ProgressSaved();
    if (const std::string kept = salvage(); !kept.empty()) throw Interrupted("interrupted. " + kept);
    throw;
  } catch (const GameFailed&) {
    // After a forced run fails, the earlier results stand, so they get their checkpoint back.
    if (replaced_checkpoint_.is_open())
      folder_->replace(Checkpoint::file_name,
                       [&](const Write& out) { read_parts(replaced_checkpoint_, out); });
    throw;
  }
}

void Destination::stage_experiment() {
  folder_->stage("run.toml", [&](const Write& out) { out(record_); });
  for (const auto& [name, path] : claim_.copies) {
    FileWriter copy(folder_->stage(name));
    copy.copy_from(path, 0, std::filesystem::file_size(path));
    copy.sync();
  }
}

bool Destination::save() {
  if (!job_.study().is_resumable || claim_.has_whole_results) return false;
  Checkpoint checkpoint = unfinished_;
  for (const Log log : job_.options.logs) checkpoint.logs[log].segments = spools_[log]->keep();
  folder_->replace(Checkpoint::file_name, [&](const Write& out) { checkpoint.write(out, &job_.study()); });
  return true;
}

void Destination::save_if_due() {
  const Clock::time_point start = Clock::now();
  if (start < next_save_) return;
  save();
  // A sweep's checkpoint may be large, and saving must stay a small part of the time.
  const Clock::duration pause = job_.options.logs.empty() ? 20 * (Clock::now() - start) : Clock::duration{};
  next_save_ = Clock::now() + std::max<Clock::duration>(std::chrono::seconds(2), pause);
}

std::string Destination::salvage() {
  if (claim_.has_whole_results)
    return fmt::format("The whole results in {} are left as they were.", folder_->path().string());
  std::optional<Answer> part = job_.task.salvage();
  if (!part) return "";
  complete(*part, job_);
  publish(*part);
  return fmt::format("{} It is kept in {}.", part->statements.front().text,
                     (folder_->path() / part->files.front().name).string());
}

void Destination::publish(Answer& answer) {
  for (const Log log : job_.options.logs) spools_[log]->stage();
  SetOf<Log> standing = job_.options.logs;
  for (const Log log : all_logs) standing.add_if(claim_.kept.digests.contains(Folder::log_names[log]), log);
  add_files(answer, job_, standing);
  for (const auto& [name, write] : answer.files) folder_->stage(name, write);
  if (job_.study().is_resumable)
    folder_->stage(Checkpoint::file_name,
                   [&](const Write& out) { Checkpoint{record_, true}.write(out, &job_.study()); });

  folder_->publish(claim_.outgoing, claim_.kept);
  std::ranges::move(folder_->take_warnings(), std::back_inserter(answer.warnings));
  answer.say(Role::note,
             fmt::format("The files are in {}; open report.html there for charts{}.",
                         folder_->path().string(), answer.lid ? ", and print lid.html for the box" : ""));
}

}  // namespace popsim
