// The samplers of batch_chance.h and byte_lottery.h, for all games of a batch at once. The rare lane that the
// top bits of its draw don't settle is left to the sampler for one game.

#if defined(POPSIM_CHANCE_DRAWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_CHANCE_DRAWS_INL_H
#undef POPSIM_CHANCE_DRAWS_INL_H
#else
#define POPSIM_CHANCE_DRAWS_INL_H
#endif

#include "sim/chance/byte_lottery.h"
#include "sim/lanes/bytes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace popsim::HWY_NAMESPACE {

/// Replaces the lanes whose bits are set with settle(lane).
[[gnu::cold]] HWY_NOINLINE Plane settle_lanes(Plane drawn, LaneBits lanes, const auto& settle) {
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    drawn[lane] = static_cast<std::uint8_t>(settle(lane));
  }
  return drawn;
}

/// BatchChance::below, for counts under 256. A count of 0 gives 0.
HWY_INLINE Bytes below(const BatchChance& chance, const Draw& top, const Address& address, Shorts count) {
  const Shorts word = load(top);
  const Bytes least = narrow(high_product(word, count));
  const Shorts may_carry = same(capped_sum(low_product(word, count), count), splat<std::uint16_t>(0xFFFF));
  if (!any(may_carry)) [[likely]]
    return least;
  const Plane counts = plane_of(narrow(count));
  return load(
      settle_lanes(plane_of(least), bits_of(narrow(may_carry)), [&chance, &top, address, &counts](int lane) {
        return chance.below(top, address, lane, counts[lane]);
      }));
}

HWY_INLINE Bytes draw_from(const ByteLottery::Page& page, const BatchChance& chance, const Draw& top,
                           const Address& address) {
  const Bytes first = load(top[0]);
  const Bytes second = load(top[1]);
  const Bytes column = low_nibble(second);
  const Bytes first_limit = look_up(page.threshold[0], column);
  const Bytes second_limit = look_up(page.threshold[1], column);
  const Bytes is_close = same(first, first_limit);
  const Bytes is_below = above(first_limit, first) | (is_close & above(second_limit, second));
  const Bytes outcome = select(is_below, column, look_up(page.alias, column));
  const Bytes is_level = is_close & same(second, second_limit);
  if (!any(is_level)) [[likely]]
    return outcome;
  return load(settle_lanes(plane_of(outcome), bits_of(is_level), [&page, &chance, &top, address](int lane) {
    return page.draw(chance, top, address, lane);
  }));
}

/// Draws again in the lanes whose outcome is on a later page.
inline HWY_NOINLINE Plane turn_pages(const ByteLottery& lottery, const BatchChance& chance, Address address,
                                     const Plane& on_first_page) {
  Bytes outcome = load(on_first_page);
  for (int page = 1; page < std::ssize(lottery.pages()); ++page) {
    const Bytes goes_on = same(outcome, splat(page * ByteLottery::turn_the_page));
    if (!any(goes_on)) break;
    const Address further = ByteLottery::address_of_page(address, page);
    outcome += goes_on & draw_from(lottery.pages()[page], chance, chance.draw(further), further);
  }
  return plane_of(outcome);
}

/// ByteLottery::draw.
HWY_INLINE Bytes draw_from(const ByteLottery& lottery, const BatchChance& chance, const Draw& top,
                           const Address& address) {
  const Bytes outcome = draw_from(lottery.pages().front(), chance, top, address);
  if (lottery.pages().size() == 1) [[likely]]
    return outcome;
  return load(turn_pages(lottery, chance, address, plane_of(outcome)));
}

}  // namespace popsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
