#pragma once

// Which points of a space of settings to try.

#include <cstdint>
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

}  // namespace popsim
