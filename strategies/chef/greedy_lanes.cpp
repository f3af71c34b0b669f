#include "sim/base/errors.h"
#include "strategies/chef/roster.h"

// clang-format off: Highway needs this order.
#include "sim/lanes/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/chef/greedy_lanes.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle): it includes this file for each target
#include "sim/chef/kernel/kernel-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace popsim::chef::HWY_NAMESPACE {
namespace {

#if POPSIM_HAS_LANES
/// Greedy, in every lane at once.
struct LaneGreedy {
  static HWY_INLINE LaneHand choose_set(const LaneHand& hand, const auto& total) {
    return total.largest_set(hand);
  }

  static HWY_INLINE Bytes choose_victim(const auto& view) {
    Bytes victim = splat(no_seat);
    Bytes best = splat(0);
    for (const Seat seat : view.other_seats()) {
      const Bytes score = unless(view.is_safe(seat), view.score[seat]);
      victim = select(at_least(best, score), victim, splat(index(seat)));
      best = max(best, score);
    }
    return victim;
  }

  static HWY_INLINE LanePile choose_card(const LanePile& pile) { return pile.card_below(splat(0)); }
};

std::uint64_t play_greedy(const RunSettings& run, const Rules& rules, const KernelTables& tables,
                          Outcomes& outcomes, KernelScratch& scratch) {
  return play_block<LaneGreedy>(run, rules, tables, outcomes, scratch);
}
#else
std::uint64_t play_greedy(const RunSettings&, const Rules&, const KernelTables&, Outcomes&, KernelScratch&) {
  throw RunError("the vector kernel is not compiled for this instruction set");
}
#endif

}  // namespace
}  // namespace popsim::chef::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace popsim::chef {

HWY_EXPORT(play_greedy);

GivenUp GreedyKernel::play(const RunSettings& run, std::span<Outcomes> blocks, Scratch& scratch) const {
  GivenUp given_up{};
  for (std::size_t at = 0; at < blocks.size(); ++at)
    given_up[at] = HWY_DYNAMIC_DISPATCH(play_greedy)(run, rules_, tables_, blocks[at], scratch);
  return given_up;
}

}  // namespace popsim::chef
#endif
