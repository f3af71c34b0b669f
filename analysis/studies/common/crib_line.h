#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/statistics/intervals.h"

namespace popsim {

/// A line of a crib sheet: in any of these situations, make one of these moves.
struct CribLine {
  std::vector<std::string> situations{};  ///< "You have a hunch and may guess"
  std::vector<std::string> moves{};       ///< As orders. None if no phrase sums them up.
  Estimate gain{};                        ///< In the chance of winning.

  [[nodiscard]] bool pays() const { return gain.low > 0; }
};

/// Keeps as many lines as people will remember: first those that were shown to pay, and then by their gain.
template <std::derived_from<CribLine> Line>
void keep_best(std::vector<Line>& lines) {
  constexpr std::size_t most_lines = 7;
  std::ranges::stable_sort(lines, std::greater(),
                           [](const CribLine& line) { return std::pair(line.pays(), line.gain.value); });
  lines.resize(std::min(lines.size(), most_lines));
}

}  // namespace popsim
