#pragma once

#include "sim/chance/chance.h"

namespace popsim {

/// What a seed is derived for. Games number their own streams from the bottom.
enum class SeedUse : std::uint8_t { posterior_draw = 240, confirmation, training, house_rule };

/// A seed below 2⁶³ whose luck is independent of every other's. Adding a number to a seed would not do: seed
/// 1's second would be seed 2's first. The low 56 bits of `number` count.
constexpr std::uint64_t derived_seed(std::uint64_t seed, SeedUse use, std::uint64_t number, int step = 0) {
  const Words words = Chance(seed, number).words(static_cast<Stream>(use), step);
  return (std::uint64_t{words[0]} << 32U | words[1]) / 2;
}

}  // namespace popsim
