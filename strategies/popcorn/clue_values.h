#pragma once

#include <algorithm>
#include <array>

#include "sim/popcorn/nouns.h"

namespace popsim::popcorn {

/// A number for each clue. Arithmetic works on all four at once.
using ClueValues = float __attribute__((vector_size(clue_count * sizeof(float))));

/// 1 for each of these clues, and 0 for the others.
inline ClueValues ones_at(Clues clues) {
  alignas(ClueValues) static constexpr auto table = [] {
    std::array<std::array<float, clue_count>, 1U << clue_count> ones{};
    for (unsigned bits = 0; bits < ones.size(); ++bits) {
      for (const Clue clue : Clues(bits)) ones[bits][index(clue)] = 1;
    }
    return ones;
  }();
  return std::bit_cast<ClueValues>(table[clues.bits()]);
}

/// The values at these clues, and at the others one so low that it is never the highest.
inline ClueValues only_at(Clues clues, ClueValues values) { return values + (ones_at(clues) - 1) * 1e30F; }

inline ClueValues higher(ClueValues a, ClueValues b) { return a > b ? a : b; }

/// The highest value, in all four places.
inline ClueValues highest(ClueValues values) {
  values = higher(values, __builtin_shufflevector(values, values, 1, 0, 3, 2));
  return higher(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
}

/// For each clue, the highest value of the other three.
inline ClueValues highest_elsewhere(ClueValues values) {
  const ClueValues partners = __builtin_shufflevector(values, values, 1, 0, 3, 2);
  const ClueValues pairs = higher(values, partners);
  return higher(partners, __builtin_shufflevector(pairs, pairs, 2, 3, 0, 1));
}

/// The first clue with the highest value.
inline Clue best_of(ClueValues values) {
  const auto bits = (values == highest(values)) & decltype(values == values){1, 2, 4, 8};
  const auto pairs = bits | __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
  return Clues(static_cast<unsigned>(pairs[0] | pairs[1])).front();
}

}  // namespace popsim::popcorn
