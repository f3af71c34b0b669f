// How a measure differs between two trials, and how much that matters.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "analysis/statistics/estimate.h"
#include "analysis/studies/common/trial.h"

namespace popsim {

/// The one ranking of what matters in an answer: who wins, then the length, then the rest.
struct Importance {
  /// `detail` only restates other measures, as a percentile does a mean.
  enum class Concern : std::uint8_t { detail, rest, length, who_wins };

  bool is_noticed = false;  ///< Whether people at a table would notice it. No detail is.
  Concern concern = Concern::detail;
  double size = 0;       ///< Relative to the larger value, so that all measures can be ranked together.
  bool is_small = true;  ///< Whether the change is under a tenth, be it a detail or not.

  static Importance of(const Measure& measure, double from, double to);

  std::partial_ordering operator<=>(const Importance&) const = default;
};

/// A measure in one tally less that in another. Game i has the same luck in both, so the interval comes
/// from the differences between their batches. Percentiles, gaps and very short runs have no such
/// sums, and get the wider interval that the two separate ones imply.
[[nodiscard]] Estimate paired_difference(const Tally& tally, const Measure& measure, const Tally& baseline,
                                         const Measure& baseline_measure,
                                         double confidence = usual_confidence);

enum class Verdict : std::uint8_t { higher, lower, negligible, unresolved };

[[nodiscard]] std::string name_of(Verdict verdict);

/// A difference that lies within the tolerance is negligible even if it is surely not 0.
[[nodiscard]] Verdict verdict_on(const Estimate& difference, double tolerance);

/// The largest difference that doesn't matter, in one metric or in all.
struct Tolerance {
  std::string metric;  ///< Empty for all.
  double size = 0;
  Origin origin{};

  /// Reads X or METRIC=X. Throws InputError.
  static Tolerance parse(const std::string& text, const Origin& origin);
};

class Tolerances {
 public:
  Tolerances() = default;

  /// Throws InputError if the trial lacks one of their metrics.
  Tolerances(const std::vector<Tolerance>& given, const Trial& trial);

  /// The general tolerance is absolute for a share, and a fraction of the baseline's value otherwise.
  /// So is one that was typed as a percentage.
  [[nodiscard]] double of(const Measure& measure, double baseline_value) const;

 private:
  double general_ = 0.005;
  std::map<std::string, Tolerance> by_measure_;
};

/// One measure of a variant against the baseline.
struct Difference {
  Measure measure;
  double baseline_value = 0;
  double value = 0;
  Estimate change;  ///< With a 95% interval.
  double tolerance = 0;
  Verdict verdict = Verdict::unresolved;

  [[nodiscard]] Importance importance() const { return Importance::of(measure, baseline_value, value); }
  [[nodiscard]] bool is_clear() const { return verdict == Verdict::higher || verdict == Verdict::lower; }
  [[nodiscard]] bool is_noticed() const { return is_clear() && !importance().is_small; }
};

/// Null if none is of the measure of that name.
[[nodiscard]] inline const Difference* named(std::span<const Difference> differences,
                                             const std::string& name) {
  const auto found =
      std::ranges::find(differences, name, [](const Difference& each) -> auto& { return each.measure.name; });
  return found == differences.end() ? nullptr : &*found;
}

/// The winning margin as a share of the mean score, by which games are called closer or less close. The
/// margin alone shrinks whenever the scores do. Only difference_in can estimate it.
[[nodiscard]] Measure relative_margin();
[[nodiscard]] inline bool is_relative_margin(const Measure& measure) {
  return measure.is(Figure::margin) && measure.is_share();
}

/// Over all players. Only difference_in can estimate it.
[[nodiscard]] Measure mean_score();

/// Whether it is one of those two, which no file holds.
[[nodiscard]] inline bool is_derived(const Measure& measure) {
  return is_relative_margin(measure) || measure.name == mean_score().name;
}

/// `confidence` is that of the verdict, which must allow for the other comparisons being made.
[[nodiscard]] Difference difference_in(const Trial& trial, const Trial& baseline, const Measure& measure,
                                       const Tolerances& tolerances, double confidence);

/// Those of a trial's measures that the baseline has too, and that some game of each recorded.
[[nodiscard]] std::vector<Measure> shared_measures(const Trial& trial, const Trial& baseline);

/// Whether a figure has the same sum in each batch of two tallies, and the same histogram.
[[nodiscard]] bool has_same_games(const Tally& tally, Figure figure, const Tally& other, Figure other_figure);

/// Whether a measure counts in other units in two trials, as a score does under another scoring.
[[nodiscard]] bool changes_unit(const Measure& measure, const Trial& trial, const Trial& other);

}  // namespace popsim
