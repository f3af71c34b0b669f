#include "sim/films/fame.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace popsim::films {
namespace {

/// Each band's first rank. Some of the first bands are empty, since ranks are whole.
const auto& first_ranks() {
  static const auto ranks = [] {
    std::array<int, 4 * 30 + 1> firsts{};
    for (int band = 0; band < std::ssize(firsts); ++band)
      firsts[band] = static_cast<int>(std::ceil(std::ldexp(std::exp2(band % 4 / 4.0), band / 4)));
    return firsts;
  }();
  return ranks;
}

}  // namespace

int band_of(int rank) {
  return static_cast<int>(std::ranges::upper_bound(first_ranks(), rank) - first_ranks().begin()) - 1;
}

double typical_rank(int band) {
  return std::sqrt(static_cast<double>(first_ranks()[band]) * (first_ranks()[band + 1] - 1));
}

std::vector<int> titles_by_band(int titles) {
  std::vector<int> counts;
  for (int band = 0; first_ranks()[band] <= titles; ++band)
    counts.push_back(std::min(first_ranks()[band + 1], titles + 1) - first_ranks()[band]);
  return counts;
}

}  // namespace popsim::films
