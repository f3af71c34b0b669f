#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace popsim {

/// A kernel plays this many neighboring games at once, each in a lane. Game i is in lane i mod 32.
inline constexpr int batch_games = 32;

/// A byte for each game of a batch, in memory.
struct alignas(batch_games) Plane : std::array<std::uint8_t, batch_games> {};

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
