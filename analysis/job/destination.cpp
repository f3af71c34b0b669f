#include "analysis/job/destination.h"

#include <fmt/core.h>

#include "analysis/output/game_rows.h"
#include "analysis/output/report.h"

namespace popsim {

Destination::Destination(const Catalog& catalog, Job& job)
    : study_(job.study),
      front_end_(job.request.front_end),
      csv_(job.request.folder.dialect),
      record_(record_of(*study_)) {
  const std::filesystem::path path = job.request.folder.path.value_or("");
  Folder::check_writable(path);
  if (!job.request.is_dry_run) folder_ = std::make_unique<Folder>(path);
  claim_ = claim_folder(catalog, job, record_);
  if (!folder_) return;
  if (claim_.mixes_engines) record_ = record_of(*study_, true);

  for (const std::string& name : Folder::taken_names(path)) folder_->set_aside(name);
  stage_experiment();
  const std::string log_header = job.request.folder.logs_games ? GameRows(csv_).header() : "";
  if (claim_.is_forced && !claim_.has_resumed && study_->can_resume()) {
    // From here on, to resume is to go on with this run, and not with the one that it replaces.
    folder_->replace(Checkpoint::file_name,
                     [&](const Write& out) { Checkpoint{record_, false, true, log_header}.write(out); });
  } else if (!claim_.has_resumed && !claim_.has_whole_results && is_there(path / Folder::spool_name)) {
    std::filesystem::remove(path /
                            Checkpoint::file_name);  // A new spool would not be the one that it describes.
  }
  if (job.request.folder.logs_games) spool_ = std::make_unique<Spool>(*folder_, log_header, claim_.log);
  std::ranges::move(folder_->take_warnings(), std::back_inserter(job.warnings));
}

void Destination::stage_text(const std::string& name, const std::string& text) {
  folder_->stage(name, [&](const Write& out) { out(text); });
}

void Destination::stage_experiment() {
  stage_text("run.toml", record_);
  for (const auto& [name, path] : claim_.copies) {
    OutputFile copy(folder_->stage(name));
    copy.copy_from(path, 0, std::filesystem::file_size(path));
    copy.sync();
  }
}

void Destination::write_with_tallies(const Checkpoint& checkpoint, const Write& out) const {
  checkpoint.write(out, [&](const Checkpoint::PutTally& put) {
    study_->save([&](TallyPlace place, const Tally& tally) {
      put(study_->trials[place.trial].variant.name, place.attempt, tally);
    });
  });
}

bool Destination::save() {
  if (!study_->can_resume() || claim_.has_whole_results) return false;
  Checkpoint checkpoint{record_, false, claim_.is_forced};
  if (spool_) {
    checkpoint.log_header = GameRows(csv_).header();
    checkpoint.log = spool_->keep();
  }
  folder_->replace(Checkpoint::file_name, [&](const Write& out) { write_with_tallies(checkpoint, out); });
  return true;
}

void Destination::save_if_due() {
  const Clock::time_point start = Clock::now();
  if (start < next_save_) return;
  save();
  // A sweep's checkpoint may be large, and saving must stay a small part of the time.
  const Clock::duration pause = spool_ ? Clock::duration{} : 20 * (Clock::now() - start);
  next_save_ = Clock::now() + std::max<Clock::duration>(std::chrono::seconds(2), pause);
}

std::string Destination::salvage() {
  if (claim_.has_whole_results)
    return fmt::format("The whole results in {} are left as they were.", folder_->path().string());
  std::optional<Answer> part = study_->salvage();
  if (!part) return "";
  publish(*part);
  return fmt::format("{} It is kept in {}.", part->conclusions.front(),
                     (folder_->path() / part->files.begin()->first).string());
}

void Destination::publish(Answer& answer) {
  const StudyInfo& info = info_of(study_->request.kind);
  if (spool_) spool_->stage();
  for (const Table& table : answer.tables)
    folder_->stage(table.name + ".csv", [&](const Write& out) { csv_.write(table, out); });
  for (const auto& [name, content] : answer.files) stage_text(name, content);
  if (answer.lid) stage_text("lid.html", make_lid_page(*answer.lid));
  stage_text("report.html", make_report(info.name, study_->experiment.variants, answer, front_end_));
  if (study_->can_resume())
    folder_->stage(Checkpoint::file_name,
                   [&](const Write& out) { write_with_tallies({record_, true}, out); });

  folder_->publish(claim_.outgoing, claim_.kept);
  std::ranges::move(folder_->take_warnings(), std::back_inserter(answer.warnings));
  answer.notes.push_back(fmt::format("The files are in {}; open report.html there for charts{}.",
                                     folder_->path().string(),
                                     answer.lid ? ", and print lid.html for the box" : ""));
}

}  // namespace popsim
