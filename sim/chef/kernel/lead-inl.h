// Who leads, and the story of the lead, with one game in each lane. A set of seats is a byte of bits.

#if defined(POPSIM_CHEF_KERNEL_LEAD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_CHEF_KERNEL_LEAD_INL_H
#undef POPSIM_CHEF_KERNEL_LEAD_INL_H
#else
#define POPSIM_CHEF_KERNEL_LEAD_INL_H
#endif

#include "sim/chef/kernel/tables.h"
#include "sim/engine/batch-inl.h"

#if POPSIM_HAS_LANES
HWY_BEFORE_NAMESPACE();
namespace popsim::chef::HWY_NAMESPACE {

using namespace popsim::HWY_NAMESPACE;

HWY_INLINE Bytes highest(const BySeat<Bytes>& scores, int players) {
  Bytes best = scores[Seat{}];
  for (int seat = 1; seat < players; ++seat) best = max(best, scores.items[seat]);
  return best;
}

HWY_INLINE Bytes seats_with(Bytes score, const BySeat<Bytes>& scores, int players) {
  Bytes seats = splat(0);
  for (int seat = players - 1; seat >= 0; --seat) seats = seats + seats - same(scores.items[seat], score);
  return seats;
}

HWY_INLINE Bytes leaders(const BySeat<Bytes>& scores, int players) {
  return seats_with(highest(scores, players), scores, players);
}

/// Scorekeeper, for games that all report their standing after every round. Each seat's standing is its
/// team's score, and is above 0.
template <class AnyShape>
class LaneScorekeeper {
 public:
  LaneScorekeeper(AnyShape shape, KernelScratch& scratch) : scratch_(scratch), shape_(shape) {}

  /// `first_members` has the first seat of each team.
  HWY_INLINE void new_games(Bytes first_members) {
    first_members_ = first_members;
    leaders_ = since_ = last_sole_leader_ = sole_leaders_ = splat(0);
  }

  /// A game that is over must keep its standing.
  HWY_INLINE void note(int round, const BySeat<Bytes>& standing) {
    best_ = highest(standing, shape_.players);
    const Bytes now = seats_with(best_, standing, shape_.players);
    BySeat<Plane>& entry = scratch_.standings[round];
    for (const Seat seat : First<Seat>(shape_.players)) store(standing[seat], entry[seat]);
    const Bytes takes_over = unless(same(now, last_sole_leader_), is_one_team(now));
    sole_leaders_ -= takes_over;
    last_sole_leader_ = select(takes_over, now, last_sole_leader_);
    since_ = select(same(now, leaders_), since_, splat(round));
    leaders_ = now;
  }

  [[nodiscard]] HWY_INLINE Bytes best_standing() const { return best_; }
  [[nodiscard]] HWY_INLINE Bytes leading_seats() const { return leaders_; }

  /// `rounds` is the last that was noted.
  HWY_INLINE void record_winners(Bytes finished, int rounds, Outcomes& outcomes, int first_row) const {
    static constexpr auto bits_in = ByteTable::of([](unsigned nibble) { return std::popcount(nibble); });
    const Bytes winners = finished & leaders_;
    const Bytes teams = winners & first_members_;
    Bytes next_best = splat(0);
    for (const Seat seat : First<Seat>(shape_.players)) {
      const Bytes standing = load(scratch_.standings[rounds][seat]);
      next_best = max(next_best, unless(same(standing, best_), standing));
    }
    record(winners, outcomes.winners, first_row);
    record(look_up(bits_in, low_nibble(teams)) + look_up(bits_in, high_nibble(teams)), outcomes.winning_teams,
           first_row);
    record(finished & is_one_team(leaders_) & (best_ - next_best), outcomes.margin, first_row);
  }

  HWY_INLINE void record_story(Bytes finished, Bytes length, int rounds, Outcomes& outcomes,
                               int first_row) const {
    const Bytes last = last_at_half_time(length, rounds);
    const Bytes is_usual =
        same(last, splat(static_cast<int>(Seats::first(shape_.players).bits()))) | is_zero(last & leaders_);
    record(unless(is_usual, finished) & splat(1), outcomes.comeback, first_row);
    record(excess(sole_leaders_, splat(1)), outcomes.lead_changes, first_row);

    // LeadStory::share_of, which a float is enough for. A tie is decided only by the end of the game.
    const Plane since = plane_of(finished & select(is_one_team(leaders_), since_, length));
    const Plane lengths = plane_of(max(length, splat(1)));
    for (int lane = 0; lane < batch_games; ++lane) {
      const int parts = since[lane] * LeadStory::whole + lengths[lane] / 2;
      outcomes.decided_at[first_row + lane] =
          static_cast<int>(static_cast<float>(parts) / static_cast<float>(lengths[lane]));
    }
  }

 private:
  [[nodiscard]] HWY_INLINE Bytes is_one_team(Bytes seats) const {
    const Bytes teams = seats & first_members_;
    return is_zero(teams & (teams - splat(1)));
  }

  [[nodiscard]] HWY_INLINE Bytes last_at_half_time(Bytes length, int rounds) const {
    BySeat<Bytes> behind;
    behind[Seat{}] = splat(0);
    const Bytes half_time = shift_down<1>(length);
    for (const Seat seat : First<Seat>(shape_.players)) {
      Bytes standing = splat(0);
      Bytes to_go = half_time;
      for (int round = 0; round <= rounds / 2; ++round, to_go -= splat(1))
        standing |= is_zero(to_go) & load(scratch_.standings[round][seat]);
      behind[seat] = ~standing;
    }
    return leaders(behind, shape_.players);
  }

  Bytes first_members_;
  Bytes best_;
  Bytes leaders_;
  Bytes since_;  ///< When they came to lead.
  Bytes last_sole_leader_;
  Bytes sole_leaders_;  ///< How many have followed one another.
  KernelScratch& scratch_;
  AnyShape shape_;
};

}  // namespace popsim::chef::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
