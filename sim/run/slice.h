#pragma once

#include <memory>
#include <vector>

#include "sim/run/runner.h"

namespace popsim {

/// One trial's share of a slice of work.
struct Stint {
  std::size_t trial = 0;
  GameRange games;
  std::shared_ptr<const Engine> engine{};  ///< Built when first needed, if null.
  std::shared_ptr<const Engine> reference_engine{};

  Tally tally{};                   ///< Of these games alone, once they are played.
  std::vector<std::string> log{};  ///< Their text, in parts.
  std::string engine_name{};

  [[nodiscard]] std::uint64_t blocks() const {
    return (games.end + block_size - 1) / block_size - games.first / block_size;
  }
};

/// Plays the stints on all threads, and fills in their results. The trials are left as they are.
void play_slice(std::span<Stint> stints, std::span<const Trial> trials, const RunOptions& options);

}  // namespace popsim
