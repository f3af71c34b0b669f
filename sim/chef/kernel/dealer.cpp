#include "sim/chef/kernel/dealer.h"

// clang-format off: Highway needs this order.
#include "sim/lanes/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/chef/kernel/dealer.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle): it includes this file for each target
#include "sim/chance/draws-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace popsim::chef::HWY_NAMESPACE {
namespace {

using namespace popsim::HWY_NAMESPACE;

constexpr int per_step = BatchShake::per_step;

// The first slot of each kind of draw. The blind picks come before them.
constexpr int action_slot = per_step;
constexpr int race_slot = 2 * per_step;
constexpr int dice_slot = 3 * per_step;

/// For a die with more faces than a look-up has.
HWY_NOINLINE Plane kernels_by_lane(const Handful& handful, const Plane& outcome, Flavor flavor) {
  Plane kernels;
  for (int lane = 0; lane < batch_games; ++lane)
    kernels[lane] = static_cast<std::uint8_t>(handful.totals[outcome[lane]][flavor]);
  return kernels;
}

/// The draws of one step of a stream.
struct Draws {
  const BatchChance& chance;
  Address first;
  const Draw* made;

  /// A lottery's outcome in each shake.
  [[nodiscard]] HWY_INLINE std::array<Plane, per_step> roll(const ByteLottery& lottery, int slot) const {
    std::array<Plane, per_step> outcomes;
#pragma GCC unroll 1
    for (int at = 0; at < per_step; ++at)
      store(draw_from(lottery, chance, made[slot + at], first.plus_slots(slot + at)), outcomes[at]);
    return outcomes;
  }
};

HWY_INLINE void add_totals(const Handful& handful, const std::array<Plane, per_step>& outcomes, Flavor flavor,
                           BatchShakes& shakes) {
  const bool is_usual = handful.totals.size() <= Handful::most_totals;
  for (int at = 0; at < per_step; ++at) {
    const Bytes kernels = is_usual ? look_up(handful.kernels[flavor], load(outcomes[at]))
                                   : load(kernels_by_lane(handful, outcomes[at], flavor));
    store(load(shakes[at].totals[flavor]) + kernels, shakes[at].totals[flavor]);
  }
}

HWY_NOINLINE void overlook_flavors(const Rules& rules, const BatchChance& chance, int step,
                                   BatchShakes& shakes) {
  for (const Player player : rules.who_misses) {
    std::array<Draw, per_step> made;
    const Draws draws{chance, {miss_stream, step, per_step * index(player)}, made.data()};
    chance.fill(made, draws.first);
    const auto overlooked = draws.roll(rules.overlooked[player], 0);
    for (int at = 0; at < per_step; ++at) store(load(overlooked[at]), shakes[at].overlooked[player]);
  }
}

void roll_in_lanes(const Rules& rules, const BatchChance& chance, int step, BatchShakes& shakes) {
  const std::span<const Handful> handfuls = *rules.handfuls;
  std::array<Draw, dice_slot + per_step * max_dice> made;
  const Draws draws{chance, {shake_stream, step}, made.data()};
  chance.fill(std::span(made).first(dice_slot + per_step * handfuls.size()), draws.first);

  const First<Flavor> flavors = rules.all_flavors();
  const auto actions = draws.roll(rules.action_lottery, action_slot);
  const auto races = draws.roll(rules.race->lottery, race_slot);
  for (int at = 0; at < per_step; ++at) {
    for (int plane = 0; plane < 2; ++plane) store(load(made[at][plane]), shakes[at].blind_pick[plane]);
    store(load(actions[at]), shakes[at].action);
    store(load(races[at]), shakes[at].race_winners);
  }
  for (const Flavor flavor : flavors) {
    for (BatchShake& shake : shakes) store(splat(0), shake.totals[flavor]);
  }
  int slot = dice_slot;
  for (const Handful& handful : handfuls) {
    const auto outcomes = draws.roll(handful.lottery, std::exchange(slot, slot + per_step));
    for (const Flavor flavor : flavors) add_totals(handful, outcomes, flavor, shakes);
  }
  if (!rules.who_misses.empty()) overlook_flavors(rules, chance, step, shakes);
}

}  // namespace
}  // namespace popsim::chef::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace popsim::chef {

HWY_EXPORT(roll_in_lanes);

void roll_shakes(const Rules& rules, const BatchChance& chance, int step, BatchShakes& shakes) {
  HWY_DYNAMIC_DISPATCH(roll_in_lanes)(rules, chance, step, shakes);
}

}  // namespace popsim::chef
#endif
