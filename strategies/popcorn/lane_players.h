#pragma once

#include "sim/popcorn/game.h"
#include "sim/popcorn/kernel/lane_game.h"
#include "strategies/popcorn/honest.h"
#include "strategies/popcorn/outlook.h"

namespace popsim::popcorn {

/// The options of a table of honest players, blockers, swappers and sharks.
struct LaneOptions {
  LaneOptions(const Rules& rules, const std::vector<Maker<Popcorn>>& makers);

  ByPlayer<Probability> boldness{};
  ByPlayer<BlockWhen> block_when{};
  SetOf<Player> blockers;
  SetOf<Player> swappers;  ///< The sharks too.
  SetOf<Player> sharks;
  ByPlayer<int> most_swaps{};
  Outlook::Numbers swap_threshold{};
  Outlook::Numbers patience{};
  Outlook::Numbers block_cost{};
  Outlook outlook;
};

/// The vector kernel with those players, in the shape that VectorWorker asks for.
class LaneTable {
 public:
  using Scratch = std::vector<LaneGame>;

  LaneTable(const Rules& rules, const std::vector<Maker<Popcorn>>& makers)
      : rules_(rules), options_(rules, makers) {}

  GivenUp play(const RunSettings& run, std::span<Outcomes> blocks, Scratch& scratch) const;

 private:
  const Rules& rules_;
  LaneOptions options_;
};

}  // namespace popsim::popcorn
