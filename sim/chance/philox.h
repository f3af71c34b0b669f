#pragma once

// Philox4x32, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
// It turns any counter into four random words, so a draw needs none of the draws before it.

#include <array>
#include <cstdint>

namespace popsim {

using Words = std::array<std::uint32_t, 4>;

struct PhiloxKey {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
};

/// Seven rounds pass TestU01's BigCrush in the paper, but its authors have since come to doubt so few.
inline constexpr int philox_rounds = 8;
inline constexpr std::array<std::uint32_t, 2> philox_multipliers = {0xD2511F53, 0xCD9E8D57};
inline constexpr PhiloxKey philox_key_step = {0x9E3779B9, 0xBB67AE85};

template <int rounds = philox_rounds>
[[gnu::always_inline]] constexpr Words philox(Words counter, PhiloxKey key) {
  auto [a, b, c, d] = counter;
#pragma GCC unroll 8
  for (int round = 0; round < rounds; ++round) {
    const std::uint64_t first = std::uint64_t{philox_multipliers[0]} * a;
    const std::uint64_t second = std::uint64_t{philox_multipliers[1]} * c;
    a = static_cast<std::uint32_t>(second >> 32U) ^ b ^ key.low;
    b = static_cast<std::uint32_t>(second);
    c = static_cast<std::uint32_t>(first >> 32U) ^ d ^ key.high;
    d = static_cast<std::uint32_t>(first);
    key.low += philox_key_step.low;
    key.high += philox_key_step.high;
  }
  return {a, b, c, d};
}

/// The words of 16 neighboring counters, one after another. In vector lanes they take about as long
/// to make as three counters' do one by one.
inline constexpr int batch_size = 16;
using Batch = std::array<std::uint32_t, std::size_t{4} * batch_size>;

}  // namespace popsim
