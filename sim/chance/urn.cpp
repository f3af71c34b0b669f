#include "sim/chance/urn.h"

#include <algorithm>

// clang-format off: Highway needs this order.
#include "sim/lanes/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/chance/urn.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle): it includes this file for each target
#include "sim/lanes/lanes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace popsim::HWY_NAMESPACE {
namespace {

/// Takes out the card of this rank, and returns how many kinds come from its kind on.
#if !POPSIM_HAS_LANES
using RunningTotals = Urn::Totals;
HWY_INLINE RunningTotals load(const Urn::Totals& totals) { return totals; }
HWY_INLINE std::size_t take(RunningTotals& up_to, std::int8_t rank) {
  std::uint8_t beyond = 0;
#pragma GCC unroll 1
  for (std::int8_t& total : up_to) {
    beyond = static_cast<std::uint8_t>(beyond + static_cast<int>(total > rank));
    total = static_cast<std::int8_t>(total - static_cast<int>(total > rank));
  }
  return beyond;
}
#else
constexpr hn::FixedTag<std::int8_t, Urn::most_kinds> by_kind;
using RunningTotals = hn::Vec<decltype(by_kind)>;
HWY_INLINE RunningTotals load(const Urn::Totals& totals) { return hn::LoadU(by_kind, totals.data()); }
HWY_INLINE std::size_t take(RunningTotals& up_to, std::int8_t rank) {
  const auto beyond = up_to > hn::Set(by_kind, rank);
  up_to = up_to + hn::VecFromMask(by_kind, beyond);
  return hn::CountTrue(by_kind, beyond);
}
#endif

template <std::size_t PerWord>
HWY_INLINE void draw_ranks(const Chance& chance, Stream stream, const Urn::Totals& totals,
                           const std::uint8_t* kinds, std::span<std::uint8_t> order) {
  RunningTotals up_to = load(totals);
  std::uint8_t* next = order.data();
  std::size_t left = order.size();
  const auto draw = [&](std::size_t rank) HWY_ATTR {
    *next++ = kinds[Urn::most_kinds - take(up_to, static_cast<std::int8_t>(rank - 128))];
  };
  for (int part = 0; left > 0; part += batch_size) {
    Batch words;
    chance.fill_with_parts(words, stream, 0, part,
                           std::min(batch_size, static_cast<int>((left - 1) / (2 * PerWord) + 1)));
    for (std::size_t at = 0; at < words.size() && left > 0; at += 2) {
      Digits<Urn::rank_bits> ranks(std::uint64_t{words[at]} << 32U | words[at + 1]);
      if (left >= PerWord) {
#pragma GCC unroll 5
        for (std::size_t digit = 0; digit < PerWord; ++digit) draw(ranks.below(left--));
      } else {
        while (left > 0) draw(ranks.below(left--));
      }
    }
  }
}

void draw_by_rank(const Chance& chance, Stream stream, const Urn::Totals& totals, const std::uint8_t* kinds,
                  std::span<std::uint8_t> order) {
  if (Urn::ranks_per_word(order.size()) == 5) return draw_ranks<5>(chance, stream, totals, kinds, order);
  draw_ranks<4>(chance, stream, totals, kinds, order);
}

}  // namespace
}  // namespace popsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace popsim {

HWY_EXPORT(draw_by_rank);

Urn::Urn(std::vector<std::uint8_t> cards) : cards_(std::move(cards)) {
  std::ranges::unique_copy(cards_, std::back_inserter(kinds_));
  int total = -128;
  for (std::size_t kind = 0; kind < up_to_.size(); ++kind) {
    if (kind < kinds_.size()) total += static_cast<int>(std::ranges::count(cards_, kinds_[kind]));
    up_to_[kind] = static_cast<std::int8_t>(total);
  }
}

void Urn::draw_all(const Chance& chance, Stream stream, std::span<std::uint8_t> order) const {
  assert(order.size() == cards_.size());
  if (kinds_.size() <= most_kinds && cards_.size() <= most_cards)
    return HWY_DYNAMIC_DISPATCH(draw_by_rank)(chance, stream, up_to_, kinds_.data(), order);
  std::ranges::copy(cards_, order.begin());
  chance.random(stream).shuffle(order);
}

}  // namespace popsim
#endif
