// All that a front end needs: prepare a request, execute it, and take the answer's files.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>

#include "analysis/answer/answer.h"
#include "analysis/output/csv.h"
#include "analysis/studies/common/study.h"
#include "sim/run/runner.h"

namespace popsim {

inline constexpr Hint give_a_folder{"add `out` DIR"};

/// A request that has been checked: what to play, and how to word what that finds.
struct Task {
  std::shared_ptr<Study> study;
  /// Plays all that is left. The function that it returns words the result, and plays nothing.
  std::function<std::function<Answer()>(Runner&)> play;
  /// What an interruption leaves that is worth keeping, for a study that can't resume.
  std::function<std::optional<Answer>()> salvage = [] { return std::nullopt; };
  Preface preface{};
};

struct Command {
  /// Each kind can do all that those before it can.
  enum class Kind : std::uint8_t {
    document,   ///< It gives one text.
    listing,    ///< It gives tables, in any format.
    recorded,   ///< It has files to keep, with a run.toml.
    playing,    ///< It plays many games, on threads.
    spread,     ///< The ranks of a cluster can share its work.
    resumable,  ///< It saves its progress.
    logged,     ///< It can log each of its games.
  };
  using Prepare = std::function<Task(const Catalog&)>;

  std::string name;
  std::string summary;
  Kind kind;
  /// Reads the command's typed request. What it returns checks that against the inputs, and throws
  /// InputError.
  Prepare (*read)(OptionReader&);
  Schemas schemas{};  ///< Of all the CSV files that it always writes, and of its own others.
};

[[nodiscard]] std::span<const Command> all_commands();

/// Throws InputError, with the nearest name.
[[nodiscard]] const Command& find_command(const std::string& name);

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
  /// Called at most once, early in a run that will take over half a minute, with its time, the reason and a
  /// quicker request.
  std::function<void(const std::vector<std::string>& lines)> on_notice{};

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
  Value::Map recorded_options;            ///< The table `study` of its run.toml.
  std::vector<std::string> judging_keys;  ///< Those of its options that only judge the games.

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

/// The request that shows one game of a variant of this one.
[[nodiscard]] Request replay_request(const Request& request, const Variant& variant, std::uint64_t game);

/// A whole job as JSON, for a front end that has no file system: see docs/json.md. The inputs come with the
/// request, and the answer holds its files. A refusal, a failure or an interruption is an answer too, with
/// the key `error`. Of `run`, the request may override the threads. Only a command that is spread takes a
/// cluster, and only its first rank gets an answer, unless another fails.
[[nodiscard]] std::string answer_as_json(const Catalog& catalog, std::string_view request,
                                         const RunOptions& run = {}, Cluster& cluster = Cluster::alone());

/// What such a front end makes its forms from: the commands' options, and the games' settings and rules.
[[nodiscard]] std::string declarations_as_json(const Catalog& catalog);

// The files of an answer, for whichever front end keeps them.

extern const Schema variants_schema;

/// The text of run.toml. Throws InputError.
[[nodiscard]] std::string record_of(const Job& job, bool mixes_engines = false);

/// The names of all that the job may write, but for its logs, its checkpoint and its copies of the inputs.
[[nodiscard]] std::vector<std::string> file_names(const Job& job);

/// Adds the table of variants, which takes reading every variant's settings again.
void add_variants(Answer& answer, const Job& job);

/// Adds that table, a CSV file for each table, datapackage.json and report.html. The answer must not move
/// while they are written. `logs` are those that stand beside them.
void add_files(Answer& answer, const Job& job, SetOf<Log> logs);

}  // namespace popsim
