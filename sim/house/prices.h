// What a rule script's work is charged to a WorkMeter, in nanoseconds. They were fitted to the shipped rules.
#pragma once

#include <cstdint>

namespace popsim::house::prices {

inline constexpr std::uint64_t traced_field = 18;
inline constexpr std::uint64_t interpreted_field = 100;
inline constexpr std::uint64_t traced_verb = 40;
inline constexpr std::uint64_t interpreted_verb = 280;
inline constexpr std::uint64_t offer = 150;  ///< Besides its price as a verb.

}  // namespace popsim::house::prices
