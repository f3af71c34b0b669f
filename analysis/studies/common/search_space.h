// What a search chooses among, and what it finds.
#pragma once

#include "analysis/studies/common/trial.h"

namespace popsim {

/// One thing that a candidate asks of the table, which can be left out by itself.
struct Change {
  std::vector<Assignment> made;
  std::vector<Assignment> left_out{};  ///< What is set in its place. If that is the same, nothing changes.
  double size = 1;                     ///< Of candidates that do equally well, the smallest is chosen.
};

[[nodiscard]] inline double size_of(std::span<const Change> changes) {
  double size = 0;
  for (const Change& change : changes) size += change.size;
  return size;
}

struct Candidate {
  enum class Status : std::uint8_t {
    best,
    nearest,
    runner_up,
    not_confirmed,  ///< It met the goals in the search, but not on a fresh seed.
    undecided,
    failed,
    dropped,    ///< It was surely beaten before the last stage.
    set_aside,  ///< It was dropped for lack of room, without being surely beaten.
    stalls,
  };

  std::vector<Change> changes;
  std::size_t kind = 0;  ///< Candidates of one kind vary one idea, so only the best of them is confirmed.
  double burden = 0;     ///< What it costs the table, as the miss of a win rate that would be as bad.
  Status status = Status::dropped;
};

struct SearchSpace {
  Variant baseline;
  std::uint64_t games = 0;  ///< Those of a candidate that is never dropped.
  std::size_t most_offers = 1;
  std::vector<Candidate> candidates{};
  std::vector<Trial> trials{};  ///< One for each candidate. It may come with some of its games played.
};

struct Recommendation {
  Variant variant;
  std::vector<Change> changes;  ///< Those from the baseline.
  Trial fresh;                  ///< The variant on a fresh seed.
};

struct SearchResult {
  std::vector<std::size_t> ranking;      ///< Every candidate's position, best first.
  std::vector<Recommendation> offers{};  ///< Those that meet the goals, best first, or else the nearest one.
  bool is_met = false;
};

}  // namespace popsim
