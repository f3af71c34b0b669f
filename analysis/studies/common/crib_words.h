#pragma once

#include <fmt/core.h>

#include "analysis/answer/chart.h"
#include "analysis/answer/quantity.h"
#include "analysis/studies/common/crib_line.h"
#include "sim/base/words.h"

namespace popsim {

[[nodiscard]] inline std::string situation_in_words(const std::string& situation) {
  return situation.empty() ? "At any other decision" : situation;
}

/// "You have a hunch: guess (+1.2 ± 0.3 percentage points)".
[[nodiscard]] inline std::string describe(const CribLine& line) {
  std::string moves = join(line.moves, ", or ");
  if (line.moves.size() > 1) moves += ", depending on the position";
  if (line.moves.empty()) moves = "make finer choices, which no one phrase sums up";
  std::vector<std::string> situations;
  std::ranges::transform(line.situations, std::back_inserter(situations), situation_in_words);
  return fmt::format("{}: {} ({})", join(situations, " / "), moves, share_change(line.gain).precise());
}

/// For gains in the chance of winning. It has no bars yet.
[[nodiscard]] inline Chart gain_chart(std::string title, std::string caption, const Schema& source) {
  return {.title = std::move(title),
          .caption = std::move(caption),
          .source = source.name,
          .x_label = "percentage points of win chance",
          .is_percent = true,
          .is_in_points = true,
          .marks = {0}};
}

}  // namespace popsim
