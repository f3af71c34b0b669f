#pragma once

#include <algorithm>

#include "sim/chance/chance.h"

namespace popsim {

/// Fisher and Yates' shuffle, for a deck that every game shuffles whole: each place in turn is to
/// `swap(place, other)` with a random one of those so far.
void shuffle_deck(const Chance& chance, Stream stream, std::size_t size, const auto& swap) {
  // Below 128, six places share a 64-bit word.
  constexpr std::size_t per_word = Digits::usable_bits / 7;
  const std::size_t long_words = std::min<std::size_t>(size, 128) / per_word;
  Batch words;
  chance.fill_with_parts(words, stream, 0, static_cast<int>(long_words / 2 + 1));

  std::size_t place = 0;
  const auto digits_of = [&](std::size_t at) {
    return Digits(words[2 * at] | std::uint64_t{words[2 * at + 1]} << 32U);
  };
  for (std::size_t at = 0; at < long_words; ++at) {
    Digits digits = digits_of(at);
#pragma GCC unroll 6
    for (std::size_t digit = 0; digit < per_word; ++digit, ++place) swap(place, digits.below(place + 1));
  }
  for (Digits digits = digits_of(long_words); place < std::min<std::size_t>(size, 128); ++place)
    swap(place, digits.below(place + 1));
  for (Random rest = chance.random(stream, 1); place < size; ++place)
    swap(place, static_cast<std::size_t>(rest.below(static_cast<int>(place) + 1)));
}

}  // namespace popsim
