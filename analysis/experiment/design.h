#pragma once

// Which points of a space of settings to try, and which of them can't be played.

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "analysis/experiment/changes.h"

namespace popsim {

/// `count` points of the unit cube, such that each of `count` equal slices of each dimension holds one.
[[nodiscard]] std::vector<std::vector<double>> latin_hypercube(std::size_t dimensions, std::size_t count,
                                                               std::uint64_t seed);

/// `count` different points that spread evenly over each axis, in order, or the whole grid if it has no more.
[[nodiscard]] std::vector<GridPoint> sample_grid(const std::vector<Axis>& axes, std::uint64_t count,
                                                 std::uint64_t seed);

/// The same, for measuring effects between values: it plays each number's ends and middle several times, and
/// its first point has each choice at its first value.
[[nodiscard]] std::vector<GridPoint> sample_for_effects(const std::vector<Axis>& axes, std::uint64_t count,
                                                        std::uint64_t seed);

/// A combination of settings that can't be played.
struct Skipped {
  std::string name;
  std::string reason;
};

/// A refusal that names the variant, if that has a name.
[[nodiscard]] std::string in_variant(const std::string& message, const std::string& name);

/// Tells a grid's impossible combinations, which are left out, from a mistake in its ranges.
class Skips {
 public:
  void add_playable(const GridPoint& point);
  void add_refused(const GridPoint& point, const std::string& name, const InputError& error);

  /// Throws InputError if nothing can be played, or if a whole grid has a value that is refused wherever
  /// it comes, and not just for its partners.
  [[nodiscard]] std::vector<Skipped> finish(bool is_whole_grid) &&;

 private:
  using AxisValue = std::pair<std::size_t, std::uint64_t>;

  bool has_playable_ = false;
  std::set<AxisValue> valid_;
  std::map<AxisValue, std::size_t> first_refusals_;
  std::vector<Skipped> skipped_;
};

}  // namespace popsim
