#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiment/skips.h"
#include "analysis/studies/balance/ablation.h"

namespace popsim {

/// A setting that a search varies, with what the baseline says of it.
class SearchAxis {
 public:
  /// `values` are those that are tried.
  SearchAxis(const Key& varied, const Value::List& values, const Variant& baseline);

  /// A number counts for the share of its range that it moved, and any other change for 1.
  [[nodiscard]] double change_to(const Value& value) const;
  /// Whether a number is at an end of its range, though the setting itself could go further.
  [[nodiscard]] bool is_edge(const Value& value) const;

  Key key;
  std::optional<Value> unchanged;  ///< The value that leaves the baseline as it is, if one does.

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  Value start_;
  Limits limits_{-infinity, infinity};
  Limits range_{infinity, -infinity};
};

/// One point of the space that balance searches.
struct Candidate {
  Variant variant;
  double change = 0;  ///< From the baseline, summed over the axes.
};

struct SearchSpace {
  Variant baseline;  ///< The table as given, without the house rules that are switched on and off.
  std::vector<SearchAxis> axes{};
  std::vector<Candidate> candidates{};
  std::vector<Skipped> skipped{};

  /// Throws InputError as Skips does.
  static SearchSpace at(const Variant& start, const std::vector<Axis>& axes,
                        const std::vector<GridPoint>& points);

  [[nodiscard]] const SearchAxis& axis_of(const Assignment& varied) const;
  [[nodiscard]] double change_of(const Variant& variant) const;
  /// One for each axis of a candidate.
  [[nodiscard]] std::vector<Change> changes_in(const Variant& variant) const;
};

}  // namespace popsim
