// Philox in each lane of a vector.

#include "sim/chance/chance.h"

#include <concepts>

// clang-format off: Highway needs this order.
#include "sim/lanes/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/chance/chance.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle): it includes this file for each target
#include "sim/lanes/bytes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace popsim::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<std::int32_t> ints;
constexpr hn::ScalableTag<std::uint32_t> unsigned_ints;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(ints));
static_assert(batch_size % lane_count == 0);

/// A word for each lane.
using Lanes = hn::Vec<decltype(ints)>;

HWY_INLINE Lanes in_all(std::integral auto value) { return hn::Set(ints, static_cast<std::int32_t>(value)); }
HWY_INLINE auto as_unsigned(Lanes words) { return hn::BitCast(unsigned_ints, words); }

/// The high halves of the unsigned products, which is also scale_below(word, count).
HWY_INLINE Lanes scale_below(Lanes words, Lanes count) {
#if HWY_TARGET == HWY_SCALAR
  return in_all((std::uint64_t{hn::GetLane(as_unsigned(words))} * hn::GetLane(as_unsigned(count))) >> 32U);
#else
  const auto even = hn::MulEven(as_unsigned(words), as_unsigned(count));
  const auto odd = hn::MulEven(hn::DupOdd(as_unsigned(words)), hn::DupOdd(as_unsigned(count)));
  return hn::OddEven(hn::BitCast(ints, odd), hn::BitCast(ints, hn::ShiftRight<32>(even)));
#endif
}

using LaneWords = std::array<Lanes, 4>;

HWY_INLINE LaneWords in_all(const Words& words) {
  return {in_all(words[0]), in_all(words[1]), in_all(words[2]), in_all(words[3])};
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE LaneWords philox(const LaneWords& counter, PhiloxKey key) {
  const auto word = [&](int at) { return hn::GetLane(as_unsigned(counter[at])); };
  return in_all(popsim::philox({word(0), word(1), word(2), word(3)}, key));
}
#else
/// A round of Philox in the even lanes, whose products spill into the odd ones.
HWY_INLINE LaneWords philox_round(const LaneWords& words, Lanes low_key, Lanes high_key) {
  const auto times = [](Lanes word, std::uint32_t multiplier) HWY_ATTR {
    return hn::BitCast(ints, hn::MulEven(as_unsigned(word), as_unsigned(in_all(multiplier))));
  };
  const Lanes first = times(words[0], philox_multipliers[0]);
  const Lanes second = times(words[2], philox_multipliers[1]);
  return {hn::DupOdd(second) ^ (words[1] ^ low_key), second, hn::DupOdd(first) ^ (words[3] ^ high_key),
          first};
}

HWY_INLINE LaneWords philox(const LaneWords& counter, PhiloxKey key) {
  LaneWords even = counter;
  LaneWords odd = {hn::DupOdd(counter[0]), hn::DupOdd(counter[1]), hn::DupOdd(counter[2]),
                   hn::DupOdd(counter[3])};
  Lanes low_key = in_all(key.low);
  Lanes high_key = in_all(key.high);
#pragma GCC unroll 8
  for (int round = 0; round < philox_rounds; ++round) {
    even = philox_round(even, low_key, high_key);
    odd = philox_round(odd, low_key, high_key);
    low_key = low_key + in_all(philox_key_step.low);
    high_key = high_key + in_all(philox_key_step.high);
  }
  const auto both = [&](int at) HWY_ATTR { return hn::OddEven(hn::DupEven(odd[at]), even[at]); };
  return {both(0), both(1), both(2), both(3)};
}
#endif

HWY_INLINE void fill_lanes(Batch& batch, int at, const Words& first, PhiloxKey key) {
  LaneWords counter = in_all(first);
  counter[3] = counter[3] + hn::Iota(ints, at);
  const LaneWords made = philox(counter, key);
  hn::StoreInterleaved4(as_unsigned(made[0]), as_unsigned(made[1]), as_unsigned(made[2]),
                        as_unsigned(made[3]), unsigned_ints, &batch[std::size_t{4} * at]);
}

void fill_parts(Batch& batch, const Words& first, PhiloxKey key, int count) {
  if (count <= lane_count) return fill_lanes(batch, 0, first, key);
  const Words counter = first;
#pragma GCC unroll 2
  for (int at = 0; at < batch_size; at += lane_count) fill_lanes(batch, at, counter, key);
}

/// Counts up from `first` in its first word, a lane to a counter.
void fill_ranks(std::span<Plane> ranks, const Words& first, PhiloxKey key, int first_count) {
  const hn::Rebind<std::uint8_t, hn::ScalableTag<std::int32_t>> bytes;
  for (int lane = 0; lane < batch_games; lane += lane_count) {
    LaneWords counter = in_all(first);
    counter[0] = counter[0] + hn::Iota(ints, lane);
    const LaneWords made = philox(counter, key);
    for (std::size_t at = 0; at < ranks.size(); ++at)
      hn::StoreU(hn::DemoteTo(bytes, scale_below(made[at], in_all(first_count + at))), bytes,
                 &ranks[at][lane]);
  }
}

}  // namespace
}  // namespace popsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace popsim {

HWY_EXPORT(fill_parts);
HWY_EXPORT(fill_ranks);

void Random::refill() {
  words_ = philox(counter_, key_);
  ++counter_[3];
  used_ = 0;
}

void Chance::fill_with_parts(Batch& batch, Stream stream, int step, int first_part, int parts) const {
  HWY_DYNAMIC_DISPATCH(fill_parts)(batch, counter(stream, step, first_part), key_, parts);
}

void Chance::fill_with_ranks(std::span<Plane> ranks, Stream stream, int part, int first_count) const {
  HWY_DYNAMIC_DISPATCH(fill_ranks)(ranks, counter(stream, 0, part), key_, first_count);
}

}  // namespace popsim
#endif
