#pragma once

#include "sim/chef/kernel_tables.h"
#include "sim/play/game.h"

namespace popsim::chef {

/// play_chef_block with greedy players, on the instruction set in use.
std::uint64_t play_greedy_block(const Terms& terms, const Rules& rules, const KernelTables& tables,
                                Outcomes& outcomes, std::vector<std::int32_t>& scratch);

}  // namespace popsim::chef
