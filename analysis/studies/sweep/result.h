#pragma once

#include "analysis/statistics/effects.h"
#include "analysis/studies/common/importance.h"
#include "analysis/studies/common/results.h"

namespace popsim {

/// A factor's values in order, with neighboring numbers pooled if there are too many to show.
struct SweepLevels {
  const Factor* factor = nullptr;
  bool is_numeric = false;
  std::vector<std::pair<Value, Value>> ranges{};  ///< The first and the last value of each level.
  std::vector<std::size_t> of_trial{};
};

/// A measure, averaged by the levels of one factor or of two.
struct SweepMeans {
  const Effects* effects = nullptr;
  std::vector<SweepLevels> axes;
  std::vector<double> means{};     ///< Row by row. Each trial counts by its share of the grid.
  std::vector<double> scatters{};  ///< How far another sample might have moved each mean.
  std::vector<int> variants{};
};

/// A level inside a number's range at which a measure is surely highest, or surely lowest.
struct SweepPeak {
  SweepMeans curve;
  std::size_t level = 0;
};

/// The term that does most to one measure.
struct LargestEffect {
  const Effects* effects = nullptr;
  const Term* term = nullptr;
  Estimate change;
  Importance importance;
  SweepMeans curve{};    ///< By the setting of the term.
  std::size_t from = 0;  ///< The two levels that show the effect: a number's ends, or else the extremes.
  std::size_t to = 0;
  std::optional<SweepPeak> peak{};  ///< Of a curvature, which no two levels show.
};

struct SweepResult {
  Results results;
  const Regression* regression = nullptr;
  std::span<const Factor> factors{};
  bool has_findings = true;               ///< Not if stalls leave fewer than two variants.
  std::vector<LargestEffect> largest{};   ///< The few that are clear and are news, the most important first.
  bool was_asked = false;                 ///< Whether the user chose their measures.
  std::vector<const Effects*> unmoved{};  ///< The chosen measures on which no effect is clear.
  std::vector<SweepPeak> peaks{};         ///< Any others of those measures.
  std::vector<SweepMeans> curves{};
  std::vector<SweepMeans> heat_maps{};
};

}  // namespace popsim
