#include "analysis/folder/claim.h"

#include <fmt/core.h>

#include "analysis/output/log_rows.h"
#include "sim/base/settings/toml_reader.h"

namespace popsim {
namespace {

constexpr Hint force_to_start_over{"start over with `force`, and without `resume`"};
constexpr Hint force_to_replace{"choose another `out`, or replace them with `force`"};
constexpr Hint log_games_as_before{
    "give `log-games`, `log-events` and `excel` as before, or start over with `force` and without `resume`"};

namespace fs = std::filesystem;

class FolderCheck {
 public:
  FolderCheck(Job& job, const FolderRequest& wanted, const std::string& record)
      : job_(job),
        study_(job.study()),
        wanted_(wanted),
        folder_(wanted_.path.value_or("")),
        record_(record),
        claim_{Manifest::of(folder_), {}, {}, wanted_.forces} {
    for (const auto& [name, digest] : claim_.outgoing.digests) {
      if (claim_.outgoing.vouches_for(folder_, name)) ours_.insert(name);
    }
    for (const Log log : all_logs) published_logs_.add_if(ours_.contains(Folder::log_names[log]), log);
  }

  FolderClaim claim() && {
    if (wanted_.resumes && !study_.is_resumable)
      throw InputError("a run whose players are learned can't be resumed", force_to_start_over);
    const bool has_checkpoint = is_there(folder_ / Checkpoint::file_name);
    if (wanted_.resumes && has_checkpoint) {
      resume(read_checkpoint());
    } else if (!wanted_.forces) {
      check_is_rerun(has_checkpoint ? std::optional(read_checkpoint()) : std::nullopt);
    }
    if (!study_.is_resumable && ours_.contains("summary.csv") && ours_.contains("run.toml"))
      claim_.has_whole_results =
          !wanted_.forces || read_bytes(folder_ / "run.toml", max_record_bytes) == record_;
    if (wanted_.resumes && !has_checkpoint)
      job_.notes.push_back(fmt::format("There is no checkpoint in {}, so the run starts from its first game.",
                                       folder_.string()));

    for (const Log log : published_logs_ - job_.options.logs) settle_old_log(Folder::log_names[log]);
    plan_copies();
    keep_earlier_copies();
    check_nothing_is_in_the_way();
    spare_inputs();
    for (const std::string& name : claim_.outgoing.doubtful) {
      if (claim_.outgoing.digests.contains(name)) claim_.outgoing.digests[name] = "";
    }
    return std::move(claim_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause, Hint way_out) const {
    throw InputError(fmt::format("{}: {}", folder_.string(), cause), way_out);
  }

  [[nodiscard]] Checkpoint read_checkpoint() const {
    try {
      return Checkpoint::read(folder_ / Checkpoint::file_name, study_.trials.size());
    } catch (const InputError& error) {
      refuse(fmt::format("can't use its checkpoint: {}", error.what()), force_to_start_over);
    }
  }

  [[nodiscard]] EarlierRun saved_run(const Checkpoint& checkpoint) const {
    return EarlierRun::of(folder_ / Checkpoint::file_name, checkpoint.record, job_, record_);
  }

  [[nodiscard]] std::optional<EarlierRun> published_run() const {
    if (!ours_.contains("run.toml")) return std::nullopt;
    return EarlierRun::of(folder_ / "run.toml", read_bytes(folder_ / "run.toml", max_record_bytes), job_,
                          record_);
  }

  /// The checkpoint's record comes first, since run.toml may have been edited into this very experiment.
  void check_is_rerun(const std::optional<Checkpoint>& checkpoint) {
    if (checkpoint && !checkpoint->is_finished)
      refuse("it holds an unfinished run",
             Hint{"finish that with `resume`, start over with `force`, or choose another `out`"});
    if (ours_.empty() && !checkpoint) return;
    const std::optional<EarlierRun> earlier = checkpoint ? saved_run(*checkpoint) : published_run();
    if (!earlier) refuse("it holds results whose run.toml is missing or has changed", force_to_replace);
    const bool can_grow = earlier->conflict.empty() && !earlier->plays_fewer && checkpoint;
    if (const std::string& cause = earlier->conflict.empty() ? earlier->growth : earlier->conflict;
        !cause.empty())
      refuse(
          fmt::format("it holds another experiment's results ({})", cause),
          can_grow
              ? Hint{"add games to that run with `resume`, replace it with `force`, or choose another `out`"}
              : force_to_replace);
    claim_.has_whole_results =
        checkpoint && earlier->has_same_games() && (job_.options.logs - published_logs_).empty();
    if (claim_.has_whole_results)
      job_.notes.push_back(
          job_.host.front_end.word("The folder has these games already. To skip them, add `resume`."));
  }

  [[noreturn]] void refuse_to_resume(const std::string& difference) const {
    refuse("the run there differs from this one: " + difference,
           Hint{"give the same command and files, or start over with `force` and without `resume`"});
  }

  void resume(Checkpoint checkpoint) {
    const EarlierRun earlier = saved_run(checkpoint);
    if (!earlier.conflict.empty()) refuse_to_resume(earlier.conflict);
    if (!earlier.has_same_engine) {
      const std::string cause = "its checkpoint is from an engine that deals other games";
      if (!wanted_.forces) refuse(cause, Hint{"add `force` to go on all the same"});
      job_.warnings.push_back(fmt::format(
          "{}: {}. The results mix the two engines' games, so no rerun or replay repeats the earlier ones.",
          folder_.string(), cause));
    }
    claim_.has_resumed = true;
    claim_.is_forced |= checkpoint.is_forced;
    claim_.mixes_engines = !earlier.has_same_engine;
    for (const Log log : all_logs) resume_log(log, checkpoint, earlier);

    std::size_t dropped = 0;
    for (auto& [name, attempt, tally] : checkpoint.tallies) {
      const auto position = earlier.positions.find(name);
      dropped += static_cast<std::size_t>(position == earlier.positions.end());
      if (position == earlier.positions.end()) continue;
      const Trial& trial = study_.trials[position->second];
      if (tally.figures().players != trial.tally.figures().players ||
          attempt > (study_.searches() ? max_attempts : 0))
        refuse_to_resume(name + " has other players");
      if (tally.games() > trial.run_settings().games)
        refuse_to_resume(fmt::format("it has played {} already, which is more than are asked for",
                                     counted(tally.games(), "game")));
      Tally restored = std::exchange(tally, {}).with_metrics(trial.tally.own_metrics());
      restored.pack();
      study_.restore({position->second, attempt}, std::move(restored));
    }
    if (dropped > 0) {
      job_.notes.push_back(fmt::format(
          "The saved games of {} can't be used, since the baseline or the scenarios are not the same.",
          counted(dropped, "variant")));
    }
  }

  /// A log that is there goes on, whether it was asked for again or not.
  void resume_log(Log kind, const Checkpoint& checkpoint, const EarlierRun& earlier) {
    const std::string log_name = Folder::log_names[kind];
    const Checkpoint::SavedLog& saved = checkpoint.logs[kind];
    const bool is_wanted = job_.options.logs.has(kind);
    const bool has_log =
        checkpoint.is_finished ? claim_.outgoing.digests.contains(log_name) : !saved.header.empty();
    if (!has_log && is_wanted) refuse("the run there kept no log in " + log_name, log_games_as_before);
    EarlierLog log{folder_ / (checkpoint.is_finished ? log_name : Folder::spool_names[kind]), saved.segments};
    if (!has_log || (checkpoint.is_finished && !is_wanted && !is_there(log.file))) return;

    if (!is_wanted)
      job_.notes.push_back("The run that is resumed wrote " + log_name + ", so this one does too.");
    job_.options.logs.add(kind);
    if (checkpoint.tallies.empty())
      return;  // It was killed before any game was saved, and may have no spool.

    const std::string changed = log.file.filename().string() + " is missing or has changed since the run";
    if (checkpoint.is_finished && !ours_.contains(log_name)) refuse(changed, force_to_start_over);
    const CsvWriter csv(job_.options.dialect);
    const std::string header = LogRows(csv, study_.experiment.variants).header(kind);
    if (checkpoint.is_finished ? !begins_with(log.file, header) : saved.header != header)
      refuse("its " + log_name + " was written with other columns, or in another dialect of CSV",
             log_games_as_before);
    if (checkpoint.is_finished) {
      const auto segments = segments_in(kind, log.file, csv, checkpoint, earlier.logged);
      if (!segments) refuse(changed, force_to_start_over);
      log.segments = *segments;
    }
    std::error_code error;
    if (const auto size = fs::file_size(log.file, error); error || size < header.size() + log.size())
      refuse(changed, force_to_start_over);

    for (LogSegment& segment : log.segments) {
      const bool is_known = segment.trial >= 0 && segment.trial < std::ssize(checkpoint.tallies);
      const auto now =
          is_known ? earlier.positions.find(checkpoint.tallies[segment.trial].name) : earlier.positions.end();
      segment.trial =
          now == earlier.positions.end() ? LogSegment::unwanted : static_cast<std::int64_t>(now->second);
    }
    claim_.logs[kind] = std::move(log);
  }

  /// A run that logs nothing keeps the log of the same games.
  void settle_old_log(const std::string& log_name) {
    if (const std::optional<EarlierRun> published = published_run();
        published && published->has_same_games()) {
      claim_.kept.digests.insert(claim_.outgoing.digests.extract(log_name));
    } else if (!claim_.is_forced) {
      refuse("its " + log_name + " would no longer match the other files", force_to_replace);
    }
  }

  /// A copy that is there already stays.
  void plan_copies() {
    for (const auto& [path, digest] : inputs_) {
      const std::string name = kept_name(path, digest);
      if (name == path) continue;
      if (std::error_code error; !fs::is_regular_file(path, error)) {
        job_.warnings.push_back(path + " can be read only once, so the folder keeps no copy of it");
      } else if (!is_plain_file(folder_ / name) || digest_of(folder_ / name) != digest_of(path)) {
        claim_.copies[name] = path;
      }
    }
    if (const fs::path copies = (folder_ / inputs_folder).parent_path();
        !claim_.copies.empty() && is_there(copies) && !is_plain_folder(copies)) {
      throw InputError(
          copies.string() +
          ": popsim needs this name for its copies of the inputs; rename it, or choose another folder");
    }
  }

  /// Any file of the user's may name an earlier copy, which may be all that is left of that version.
  void keep_earlier_copies() {
    for (const std::string& name : ours_) {
      if (name.starts_with(inputs_folder)) claim_.kept.digests.insert(claim_.outgoing.digests.extract(name));
    }
  }

  [[nodiscard]] bool is_input(const std::string& name) const {
    std::error_code error;
    const auto is_it = [&](const std::string& input) { return fs::equivalent(input, folder_ / name, error); };
    return std::ranges::any_of(study_.experiment.files, is_it) ||
           std::ranges::any_of(inputs_, is_it, &decltype(inputs_)::value_type::first);
  }

  /// The one input that may be replaced: a folder's own run.toml, by the record of the run that repeats or
  /// extends it.
  [[nodiscard]] bool repeats_own_record() const {
    const std::vector<std::string>& sources = study_.request.experiment.sources;
    std::error_code error;
    return sources.size() == 1 && fs::equivalent(sources.front(), folder_ / "run.toml", error) &&
           begins_with(folder_ / "run.toml", record_heading);
  }

  void spare_inputs() {
    std::erase_if(claim_.outgoing.digests,
                  [&](const auto& entry) { return entry.first != "run.toml" && is_input(entry.first); });
    if (!repeats_own_record()) return;
    // It is set aside, unless the new one says all that it does.
    if (read_bytes(folder_ / "run.toml", max_record_bytes) == record_) {
      claim_.outgoing.digests["run.toml"] = digest_of(folder_ / "run.toml");
    } else if (wanted_.forces && !wanted_.resumes) {
      claim_.outgoing.digests.erase("run.toml");
    }
  }

  void check_nothing_is_in_the_way() const {
    std::vector<std::string> names = file_names(job_);
    for (const Log log : job_.options.logs) names.emplace_back(Folder::log_names[log]);
    for (const auto& [name, path] : claim_.copies) names.push_back(name);
    std::ranges::move(Folder::taken_names(folder_), std::back_inserter(names));
    for (const std::string& name : names) {
      if (!is_there(folder_ / name) || (name == "run.toml" && repeats_own_record())) continue;
      if (is_input(name))
        throw InputError(
            fmt::format("{}: this run reads its {}, and would write another; choose another folder, or give "
                        "a copy of that file another name in this one",
                        folder_.string(), name));
      if (!ours_.contains(name) && !claim_.is_forced)
        refuse(fmt::format("it has a {} that popsim didn't write, or that was changed since", name),
               Hint{"move it away, choose another `out`, or add `force`, which keeps it under another name"});
    }
  }

  Job& job_;
  Study& study_;
  const FolderRequest& wanted_;
  fs::path folder_;
  const std::string& record_;
  Inputs inputs_ = study_.inputs();
  FolderClaim claim_;
  std::set<std::string> ours_;  ///< The files that the manifest vouches for.
  SetOf<Log> published_logs_;   ///< The logs among them.
};

}  // namespace

FolderRequest FolderRequest::read(const Command& command, OptionReader& options) {
  FolderRequest read;
  if (command.kind < Command::Kind::recorded) return read;
  if (const auto path =
          options.text("out", "DIR", "where the files and report.html go; without it nothing is written"))
    read.path = path->as<std::string>();
  read.forces =
      options.toggle("force", "replace another experiment's results, or an unfinished run, in that folder");
  if (command.kind >= Command::Kind::resumable)
    read.resumes = options.toggle(
        "resume", "finish the run in `out`, or grow it: more games, a wider grid, a tighter precision");
  return read;
}

FolderClaim claim_folder(Job& job, const FolderRequest& wanted, const std::string& record) {
  return FolderCheck(job, wanted, record).claim();
}

}  // namespace popsim
