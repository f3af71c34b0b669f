// The candidates of a search over the settings that the user varies.
#pragma once

#include <limits>
#include <optional>

#include "analysis/experiment/design.h"
#include "analysis/studies/common/search.h"

namespace popsim {

/// A setting that a search varies, with what the baseline says of it.
class SearchAxis {
 public:
  /// `values` are those that are tried.
  SearchAxis(Key varied, const Value::List& values, const Variant& baseline);

  /// The size of a number's change is the share of its range that it moved, and that of any other is 1.
  [[nodiscard]] Change change_to(const Assignment& varied) const;
  /// Whether a number is at an end of its range, though the setting itself could go further.
  [[nodiscard]] bool is_edge(const Value& value) const;

  Key key;
  std::optional<Value> unchanged;  ///< The value that leaves the baseline as it is, if one does.

 private:
  Value start_;
  Limits limits_{-infinity, infinity};
  Limits range_{infinity, -infinity};
};

struct SearchGrid {
  std::vector<SearchAxis> axes;
  std::vector<Skipped> skipped;
};

/// Adds a candidate for each point that can be played, and switches off in the baseline each house rule that
/// is switched on and off. Throws InputError as Skips does.
[[nodiscard]] SearchGrid add_grid(SearchSpace& space, const std::vector<Axis>& axes,
                                  const std::vector<GridPoint>& points);

}  // namespace popsim
