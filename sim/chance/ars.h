#pragma once

// ARS, from the same paper as Philox: a few rounds of AES with a simpler schedule of keys. Where the
// processor has AES instructions, it makes random bytes several times as fast.

#include <array>
#include <cstdint>
#include <span>

#include "sim/chance/philox.h"
#include "sim/lanes/plane.h"

namespace popsim {

/// 128 bits, the low half first.
using ArsBlock = std::array<std::uint64_t, 2>;

/// The paper's ARS passes all of TestU01's BigCrush with five rounds, and its authors recommend seven.
inline constexpr int ars_rounds = 7;
inline constexpr ArsBlock ars_key_step = {0x9E37'79B9'7F4A'7C15, 0xBB67'AE85'84CA'A73B};

/// In plain C++, for any processor.
[[nodiscard]] ArsBlock ars(ArsBlock counter, ArsBlock key, int rounds = ars_rounds);

/// Replaces each counter with its random words, by the processor's fastest means.
void ars_in_place(std::span<Words> counters, ArsBlock key);

/// The words of an even number of `parts` for each of `firsts`, whose last word counts up from part to part.
void ars_parts(std::span<const Words> firsts, int parts, Words* made, ArsBlock key);

/// Fills planes in the same way, for a batch of the instruction set in use. The low half of the counter goes
/// up by one with each 16 bytes of a plane, and the high half from one plane to the next.
void ars_planes(std::span<ShortPlane> planes, ArsBlock first, ArsBlock key);

}  // namespace popsim
