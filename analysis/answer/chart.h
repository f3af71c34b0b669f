#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "analysis/answer/table.h"
#include "analysis/statistics/intervals.h"

namespace popsim {

/// What a report needs to draw one chart. All its numbers are in one of the answer's tables too.
struct Chart {
  enum class Kind : std::uint8_t { intervals, lines, heat_map };

  struct Bar {
    std::string label;
    Estimate estimate;
    bool stands_out = true;
  };

  /// A line, or a row of a heat map.
  struct Series {
    std::string label;
    std::vector<Cell> x{};
    std::vector<double> y{};
  };

  Kind kind = Kind::intervals;
  std::string title;
  std::string caption;
  std::string source;  ///< The table's name.
  std::string x_label{};
  std::string y_label{};
  bool is_percent = false;
  bool is_in_points = false;    ///< Then it is of differences between percentages.
  std::string scale{};          ///< Lines that name the same one share the range of their y axis.
  std::vector<double> marks{};  ///< Values at which a line is drawn across.
  std::string variant{};        ///< If set, the chart shows only while that variant is picked.
  std::vector<Bar> bars{};
  std::vector<Series> series{};

  static constexpr std::size_t most_bars = 24;

  /// Keeps only the largest bars, the largest first.
  void keep_largest(double (*size_of)(const Estimate&)) {
    const auto size = [&](const Bar& bar) { return size_of(bar.estimate); };
    std::erase_if(bars, [&](const Bar& bar) { return std::isnan(size(bar)); });
    std::ranges::stable_sort(bars, std::greater(), size);
    bars.resize(std::min(bars.size(), most_bars));
  }

  [[nodiscard]] bool is_empty() const { return bars.empty() && series.empty(); }
};

}  // namespace popsim
