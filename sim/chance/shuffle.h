#pragma once

#include <algorithm>

#include "sim/chance/chance.h"

namespace popsim {

/// Fisher and Yates' shuffle, for a deck that every game shuffles whole: each place in turn is to
/// `swap(place, other)` with a random one of those so far.
void shuffle_deck(const Chance& chance, Stream stream, std::size_t size, const auto swap) {
  // The first 128 places share 64-bit words, five to each.
  constexpr unsigned place_bits = 7;
  constexpr std::size_t per_word = Digits<place_bits>::usable_bits / place_bits;
  const std::size_t sharing = std::min(size, std::size_t{1} << place_bits);
  Batch words;
  chance.fill_with_parts(words, stream, 0, static_cast<int>(sharing / per_word / 2 + 1));

  std::size_t place = 0;
  const std::uint32_t* next = words.data();
  const auto digits_at = [](const std::uint32_t* pair) {
    return Digits<place_bits>(pair[0] | std::uint64_t{pair[1]} << 32U);
  };
  for (; place + per_word <= sharing; next += 2) {
    auto digits = digits_at(next);
#pragma GCC unroll 5
    for (std::size_t digit = 0; digit < per_word; ++digit, ++place) swap(place, digits.below(place + 1));
  }
  for (auto digits = digits_at(next); place < sharing; ++place) swap(place, digits.below(place + 1));
  for (Random rest = chance.random(stream, 1); place < size; ++place)
    swap(place, static_cast<std::size_t>(rest.below(static_cast<int>(place) + 1)));
}

}  // namespace popsim
