#include "strategies/chef/greedy_lanes.h"

// clang-format off: Highway needs this order.
#include "sim/lanes/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/chef/greedy_lanes.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle): it includes this file for each target
#include "sim/chef/kernel-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace popsim::HWY_NAMESPACE {
namespace {

/// Greedy, in every lane at once.
struct LaneGreedy {
  static HWY_INLINE Lanes choose_victim(const LaneView& view) {
    Lanes best = in_all(index(view.shaker));
    Lanes best_score = in_all(std::numeric_limits<std::int32_t>::min());
    for (int step = 1, at = index(view.shaker); step < view.players; ++step) {
      at = at + 1 == view.players ? 0 : at + 1;
      const auto seat = static_cast<Seat>(at);
      const Mask is_better = hn::AndNot(view.pile[seat].empty(), view.score[seat] > best_score);
      best = hn::IfThenElse(is_better, in_all(at), best);
      best_score = hn::IfThenElse(is_better, view.score[seat], best_score);
    }
    return best;
  }

  static HWY_INLINE Lanes choose_card(const LanePile& pile) {
    return pile.kernels_at(pile.size() - in_all(1));
  }
};

std::uint64_t play_greedy(const Terms& terms, const chef::Rules& rules, const chef::KernelTables& tables,
                          Outcomes& outcomes, std::vector<std::int32_t>& scratch) {
  return play_chef_block<LaneGreedy>(terms, rules, tables, outcomes, scratch);
}

}  // namespace
}  // namespace popsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace popsim {

HWY_EXPORT(play_greedy);

std::uint64_t chef::play_greedy_block(const Terms& terms, const Rules& rules, const KernelTables& tables,
                                      Outcomes& outcomes, std::vector<std::int32_t>& scratch) {
  return HWY_DYNAMIC_DISPATCH(play_greedy)(terms, rules, tables, outcomes, scratch);
}

}  // namespace popsim
#endif
