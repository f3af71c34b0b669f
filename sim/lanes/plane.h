#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace popsim {

/// A batch is the neighboring games that a kernel plays at once, each in a lane. It is wide with AVX-512,
/// and else narrow. A game's luck is the same in either.
inline constexpr int narrow_batch = 32;
inline constexpr int wide_batch = 64;

/// A byte for each game of a batch, in memory. A narrow batch leaves the second half unset.
struct alignas(wide_batch) Plane : std::array<std::uint8_t, wide_batch> {};

/// Plane i has i in every lane.
extern const std::array<Plane, 256> uniform_planes;

/// Sixteen bits for each game of a batch. The first plane holds those of the even lanes, the low byte first,
/// and the second those of the odd lanes, since a vector splits that way without a shuffle.
struct ShortPlane : std::array<Plane, 2> {
  [[nodiscard]] constexpr unsigned of_lane(int lane) const {
    const Plane& plane = (*this)[lane % 2];
    return plane[lane & ~1] | static_cast<unsigned>(plane[lane | 1]) << 8U;
  }
};

/// What one instruction can look up in every lane.
struct alignas(16) ByteTable : std::array<std::uint8_t, 16> {
  /// The low byte of entry(0) to entry(15).
  static constexpr ByteTable of(const auto& entry) {
    ByteTable table{};
    for (int at = 0; at < 16; ++at) table[at] = static_cast<std::uint8_t>(entry(at));
    return table;
  }
};

}  // namespace popsim
