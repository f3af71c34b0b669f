#include "sim/chance/alias_table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace popsim {

AliasTable::AliasTable(std::span<const double> chances) {
  const std::size_t size = std::max<std::size_t>(2, std::bit_ceil(chances.size()));
  shift_ = 32 - std::countr_zero(size);
  const std::int64_t column_words = std::int64_t{1} << shift_;

  // Rounding the running total shares out exactly 2³² words, and gives none to what can't happen.
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  std::vector<std::int64_t> words(size);
  double running = 0;
  std::int64_t given = 0;
  for (std::size_t outcome = 0; outcome < chances.size(); ++outcome) {
    running += chances[outcome];
    words[outcome] = std::llround(running / total * 0x1p32) - given;
    given += words[outcome];
  }

  std::vector<std::uint32_t> short_of_words;
  std::vector<std::uint32_t> full;
  for (std::uint32_t outcome = 0; outcome < size; ++outcome) {
    (words[outcome] < column_words ? short_of_words : full).push_back(outcome);
    columns_.push_back({.threshold = 0, .alias = outcome});
  }
  while (!short_of_words.empty()) {
    const std::uint32_t own = short_of_words.back();
    const std::uint32_t alias = full.back();
    short_of_words.pop_back();
    columns_[own] = {static_cast<std::uint32_t>(own * column_words + words[own]), alias};
    words[alias] -= column_words - words[own];
    if (words[alias] < column_words) {
      full.pop_back();
      short_of_words.push_back(alias);
    }
  }
}

}  // namespace popsim
