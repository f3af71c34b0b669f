#pragma once

// Fame is a title's rank in its list, from 1 for the best known. Ranks are grouped in bands, so that
// a sum over a million titles has fewer than a hundred terms.

#include <vector>

namespace popsim::films {

/// There are four bands to a doubling of rank.
[[nodiscard]] int band_of(int rank);

/// The rank that stands for a band: the geometric mean of its first and last.
[[nodiscard]] double typical_rank(int band);

/// How many of the ranks from 1 to `titles` fall in each band.
[[nodiscard]] std::vector<int> titles_by_band(int titles);

}  // namespace popsim::films
