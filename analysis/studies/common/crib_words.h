#pragma once

#include "analysis/answer/chart.h"
#include "analysis/studies/common/crib_line.h"

namespace popsim {

/// "You have a hunch: guess (+1.2 ± 0.3 percentage points)".
[[nodiscard]] std::string describe(const CribLine& line);

/// For gains in the chance of winning. It has no bars yet.
[[nodiscard]] Chart gain_chart(std::string title, std::string caption, const Schema& source);

}  // namespace popsim
