#include "analysis/folder/destination.h"

#include <fmt/core.h>

#include "analysis/job/job.h"
#include "analysis/output/log_rows.h"
#include "sim/base/stop.h"

namespace popsim {

Destination::Destination(Job& job, const FolderRequest& wanted)
    : job_(job), csv_(job.options.dialect), record_(record_of(job)) {
  const std::filesystem::path path = wanted.path.value_or("");
  Folder::check_writable(path);
  if (!job.options.is_dry_run) folder_ = std::make_unique<Folder>(path);
  claim_ = claim_folder(job, wanted, record_);
  if (!folder_) return;
  if (claim_.mixes_engines) record_ = record_of(job, true);

  for (const std::string& name : Folder::taken_names(path)) folder_->set_aside(name);
  stage_experiment();
  logs_ = job.options.logs;
  unfinished_ = {record_, false, claim_.is_forced};
  for (const Log log : logs_)
    unfinished_.logs[log].header = LogRows(csv_, job_.study().experiment.variants).header(log);
  const bool has_spool =
      std::ranges::any_of(Folder::spool_names.items, [&](const char* name) { return is_there(path / name); });
  if (claim_.is_forced && !claim_.has_resumed && job_.study().is_resumable) {
    // From here on, to resume is to go on with this run, and not with the one that it replaces.
    if (!has_spool) replaced_checkpoint_.open(path / Checkpoint::file_name, std::ios::binary);
    folder_->replace(Checkpoint::file_name, [&](const Write& out) { unfinished_.write(out); });
  } else if (!claim_.has_resumed && !claim_.has_whole_results && has_spool) {
    std::filesystem::remove(path /
                            Checkpoint::file_name);  // A new spool would not be the one that it describes.
  }
  for (const Log log : logs_)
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
    restore_checkpoint();
    throw;
  }
}

void Destination::restore_checkpoint() {
  if (!replaced_checkpoint_.is_open()) return;
  folder_->replace(Checkpoint::file_name, [&](const Write& out) {
    std::string piece(std::size_t{1} << 16U, '\0');
    while (replaced_checkpoint_.read(piece.data(), std::ssize(piece)).gcount() > 0)
      out(std::string_view(piece).substr(0, replaced_checkpoint_.gcount()));
  });
}

void Destination::stage_text(const std::string& name, const std::string& text) {
  folder_->stage(name, [&](const Write& out) { out(text); });
}

void Destination::stage_experiment() {
  stage_text("run.toml", record_);
  for (const auto& [name, path] : claim_.copies) {
    FileWriter copy(folder_->stage(name));
    copy.copy_from(path, 0, std::filesystem::file_size(path));
    copy.sync();
  }
}

void Destination::write_with_tallies(const Checkpoint& checkpoint, const Write& out) const {
  checkpoint.write(out, [&](const Checkpoint::PutTally& put) {
    job_.study().save([&](TallyPlace place, const Tally& tally) {
      put(job_.study().trials[place.trial].variant.name, place.attempt, tally);
    });
  });
}

bool Destination::save() {
  if (!job_.study().is_resumable || claim_.has_whole_results) return false;
  Checkpoint checkpoint = unfinished_;
  for (const Log log : logs_) checkpoint.logs[log].segments = spools_[log]->keep();
  folder_->replace(Checkpoint::file_name, [&](const Write& out) { write_with_tallies(checkpoint, out); });
  return true;
}

void Destination::save_if_due() {
  const Clock::time_point start = Clock::now();
  if (start < next_save_) return;
  save();
  // A sweep's checkpoint may be large, and saving must stay a small part of the time.
  const Clock::duration pause = logs_.empty() ? 20 * (Clock::now() - start) : Clock::duration{};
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
  for (const Log log : logs_) spools_[log]->stage();
  SetOf<Log> standing = logs_;
  for (const Log log : all_logs) standing.add_if(claim_.kept.digests.contains(Folder::log_names[log]), log);
  add_files(answer, job_, standing);
  for (const auto& [name, write] : answer.files) folder_->stage(name, write);
  if (job_.study().is_resumable)
    folder_->stage(Checkpoint::file_name,
                   [&](const Write& out) { write_with_tallies({record_, true}, out); });

  folder_->publish(claim_.outgoing, claim_.kept);
  std::ranges::move(folder_->take_warnings(), std::back_inserter(answer.warnings));
  answer.say(Role::note,
             fmt::format("The files are in {}; open report.html there for charts{}.",
                         folder_->path().string(), answer.lid ? ", and print lid.html for the box" : ""));
}

}  // namespace popsim
