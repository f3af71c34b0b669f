#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>

namespace popsim::learn {

/// eˣ to a few parts in ten million, for x held between ±87. The last bit of std::exp depends on the library
/// and the processor, and learning would grow that bit into another player.
inline float exponential(float x) {
  x = std::clamp(x, -87.0F, 87.0F);
  // x = n log 2 + r. A float this large has no fraction, so adding it rounds.
  constexpr float rounder = 0x1.8p23F;
  const float n = (x * std::numbers::log2e_v<float> + rounder) - rounder;
  // The first part of log 2 has so few digits that its product is exact (Cody and Waite).
  const float r = (x - n * 0.693359375F) + n * 2.12194440e-4F;
  const float r2 = r * r;
  const float taylor =
      (1 + r) + r2 * ((1 / 2.0F + r * (1 / 6.0F)) + r2 * (1 / 24.0F + r * (1 / 120.0F) + r2 * (1 / 720.0F)));
  return taylor * std::bit_cast<float>((static_cast<std::int32_t>(n) + 127) << 23);
}

}  // namespace popsim::learn
