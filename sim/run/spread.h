#pragma once

#include "sim/run/slice.h"

namespace popsim {

/// Like play_slice, but each rank of the cluster plays a stretch of the blocks. Afterwards all have every
/// stint's tally, and rank 0 has its log. Returns the seconds that it took rank 0.
double spread_slice(std::span<Stint> stints, std::span<const Trial> trials, const RunOptions& options);

}  // namespace popsim
