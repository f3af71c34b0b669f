#pragma once

#include <functional>

#include "analysis/answer.h"
#include "sim/run/runner.h"

namespace popsim {

/// A crib sheet, from the decisions that come up in a variant's games. The first half of the games
/// chooses each line's option, and the second half measures it. Uses `threads` and `stop` of the
/// options, and calls `progress` with the games watched so far.
[[nodiscard]] Answer advise(const Variant& variant, const RunOptions& options,
                            const std::function<void(std::uint64_t)>& progress);

}  // namespace popsim
