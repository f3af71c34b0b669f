// All that a front end needs: prepare a request, then execute it.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "analysis/output/csv.h"
#include "analysis/output/front_end.h"
#include "analysis/studies/request.h"

namespace popsim {

/// What to do with the results folder.
struct FolderRequest {
  std::optional<std::string> path{};  ///< Without one, nothing is written.
  bool forces = false;                ///< Whether another experiment's results may be replaced.
  bool resumes = false;
  bool logs_games = false;
  Dialect dialect = Dialect::plain;
};

struct Request {
  StudyRequest study{};
  FolderRequest folder{};
  bool is_dry_run =
      false;  ///< Then the answer lists the variants and estimates the time, and nothing is written.
  Cluster* cluster = &Cluster::alone();
  FrontEnd front_end{};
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
  std::function<void(const Progress&)> on_progress{};
};

/// An interruption, after which a request that resumes goes on from where it came.
class ProgressSaved : public Interrupted {
 public:
  ProgressSaved() : Interrupted("interrupted; the progress is saved") {}
};

class Study;
class Destination;

/// A request that has been checked, and that holds its folder. The catalog must outlive it.
struct Job {
  Request request;
  std::shared_ptr<Study> study{};
  std::shared_ptr<Destination> destination{};  ///< Null without a folder, and on all ranks but the first.

  // About the input, for the user to see before any game is played.
  std::vector<std::string> warnings{};
  std::vector<std::string> notes{};
};

/// Every refusal arises here, as an InputError.
[[nodiscard]] Job prepare(const Catalog& catalog, const Request& request);

/// Plays, writes the folder and answers, once. It prints nothing. On all ranks but the first, the answer is
/// empty. Throws RunError or Interrupted.
[[nodiscard]] Answer execute(Job& job, const RunOptions& options);

}  // namespace popsim
