// All that a front end needs: prepare a request, execute it, and take the answer's files.
#pragma once

#include <atomic>

#include "analysis/job/commands.h"
#include "analysis/output/csv.h"
#include "sim/run/runner.h"

namespace popsim {

inline constexpr Hint give_a_folder{"add `out` DIR"};

/// What a front end brings to a request.
struct Host {
  FrontEnd front_end{};
  /// Where the inputs come from. Each is read once, so a request that is prepared again needs a new one.
  std::shared_ptr<InputCache> inputs = std::make_shared<InputCache>();
  Cluster* cluster = &Cluster::alone();
  bool keeps_files = false;  ///< Whether the answer's files will reach the user.
};

/// The options that a command takes because of its kind.
struct JobOptions {
  Dialect dialect = Dialect::plain;
  bool is_dry_run = false;  ///< Then the answer lists the variants and estimates the time.
  SetOf<Log> logs;

  static JobOptions read(const Command& command, OptionReader& options);
};

struct Progress {
  double games = 0;
  double all_games = 0;
  bool may_stop_short = false;
  bool is_to_next_look = false;  ///< Whether `all_games` ends at the next look of a run until decided.
};

/// How to play. None of it changes a result.
struct RunOptions {
  int threads = 1;
  Simd simd = Simd::allowed;
  const std::atomic<bool>* stop = nullptr;  ///< Once it is set, execute throws Interrupted.
  /// Called a few times a second, when it is safe to save the study.
  std::function<void(const Progress&)> on_progress{};
  /// For a job that keeps a log: takes the next rows of a trial.
  std::function<void(Log log, std::size_t trial, std::string_view text)> write_log{};

  static RunOptions read(const Command& command, OptionReader& options, int usual_threads);
};

/// A request that has been checked. The catalog must outlive it.
struct Job {
  const Catalog* catalog;
  const Command* command;
  Request request;
  Host host;
  JobOptions options;
  Task task;
  Value::Map recorded_options;  ///< The table `study` of its run.toml.

  // About the input, for the user to see before any game is played.
  std::vector<std::string> warnings{};
  std::vector<std::string> notes{};

  [[nodiscard]] Study& study() const { return *task.study; }
};

/// Reads and checks the request and its inputs. Throws InputError.
[[nodiscard]] Job prepare(const Catalog& catalog, Request request, Host host = {});

/// Plays and answers, once. It writes nothing. On all ranks but the first, the answer is empty. Throws
/// RunError or Interrupted, or InputError if the ranks of a cluster were prepared differently.
[[nodiscard]] Answer execute(Job& job, const RunOptions& options);

/// Fills in what wording leaves to the job, and sorts the statements. `execute` ends with this.
void complete(Answer& answer, const Job& job);

}  // namespace popsim
