#pragma once

#include "sim/chef/game.h"
#include "sim/chef/kernel/tables.h"

namespace popsim::chef {

[[nodiscard]] Roster<Chef> roster();

// Its parts.

/// Lets players be learned.
void add_learned_players(Roster<Chef>& roster);

/// The vector kernel with `greedy` players, in the shape that VectorWorker asks for.
class GreedyKernel {
 public:
  using Scratch = KernelScratch;

  GreedyKernel(const Rules& rules, const std::vector<Maker<Chef>>&) : rules_(rules), tables_(rules) {}

  GivenUp play(const RunSettings& run, std::span<Outcomes> blocks, Scratch& scratch) const;

 private:
  const Rules& rules_;
  KernelTables tables_;
};

/// A Roster::Shortcut for a table of greedy players.
[[nodiscard]] std::unique_ptr<Engine> all_greedy_engine(const RunSettings& run,
                                                        const std::shared_ptr<const Rules>& rules,
                                                        const std::vector<Maker<Chef>>& makers, Simd simd);

}  // namespace popsim::chef
