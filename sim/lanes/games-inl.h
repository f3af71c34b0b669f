// What every game has, with one game in each lane: its luck, its seating and the story of its lead.

#if defined(POPSIM_LANES_GAMES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_LANES_GAMES_INL_H
#undef POPSIM_LANES_GAMES_INL_H
#else
#define POPSIM_LANES_GAMES_INL_H
#endif

#include <vector>

#include "sim/chance/chance.h"
#include "sim/lanes/lanes-inl.h"
#include "sim/play/game.h"

HWY_BEFORE_NAMESPACE();
namespace popsim::HWY_NAMESPACE {

static_assert(block_size % lane_count == 0);

/// Stores each lane in a row of its own, from this one on.
HWY_INLINE void record(Lanes figures, Column& column, int first_row) {
  hn::StoreU(figures, ints, &column[first_row]);
}

/// Chance, for neighboring games of one block.
class LaneChance {
 public:
  LaneChance(std::uint64_t seed, std::uint64_t first_game) : seed_(seed), first_game_(first_game) {}

  [[nodiscard]] Chance of_lane(int lane) const { return {seed_, first_game_ + lane}; }

  [[nodiscard]] HWY_INLINE LaneWords words(Stream stream, int step, int part = 0) const {
    const Chance first = of_lane(0);
    LaneWords counter = in_all(first.counter(stream, step, part));
    counter[0] = counter[0] + lane_numbers();
    return philox(counter, first.key());
  }

 private:
  std::uint64_t seed_;
  std::uint64_t first_game_;
};

/// Terms::seating: the player in each seat.
HWY_INLINE BySeat<Lanes> seat_players(const Terms& terms, const LaneChance& chance) {
  BySeat<Lanes> seated;
  auto& order = seated.items;
  for (int seat = 0; seat < max_players; ++seat) order[seat] = in_all(seat);
  LaneWords words = in_all(Words{});
  for (int last = 1; terms.shuffles_seats && last < terms.player_count(); ++last) {
    if ((last - 1) % 4 == 0) words = chance.words(Stream::seating, 0, (last - 1) / 4);
    const Lanes other = scale_below(words[(last - 1) % 4], in_all(last + 1));
    for (int seat = 0; seat < last; ++seat) {
      const Mask swaps = other == in_all(seat);
      order[last] = hn::IfThenElse(swaps, order[seat], order[last]);
      order[seat] = hn::IfThenElse(swaps, in_all(last), order[seat]);
    }
  }
  return seated;
}

/// A bit for each seat with the highest score.
HWY_INLINE Lanes leaders(const BySeat<Lanes>& scores, First<Seat> seats) {
  Lanes best = scores[Seat{}];
  for (const Seat seat : seats) best = hn::Max(best, scores[seat]);
  Lanes bits = in_all(0);
  for (const Seat seat : seats)
    bits = bits | hn::IfThenElseZero(scores[seat] == best, in_all(1 << index(seat)));
  return bits;
}

HWY_INLINE Mask is_several(Lanes bits) { return (bits & (bits - in_all(1))) != in_all(0); }

/// Scorekeeper, for games that all report their standing at every step, from step 0.
class LaneScorekeeper {
 public:
  /// `history` is room to work in, which may be kept from one use to the next.
  LaneScorekeeper(int players, std::vector<std::int32_t>& history) : players_(players), history_(history) {}

  HWY_INLINE void note(const BySeat<Lanes>& scores) {
    const Lanes now = leaders(scores, seats());
    const Lanes sole = hn::IfThenElse(is_several(now), last_sole_leader_, now);
    sole_leaders_ = sole_leaders_ + one_if(sole != last_sole_leader_);
    last_sole_leader_ = sole;
    since_ = hn::IfThenElse(now == leaders_, since_, in_all(steps_));
    leaders_ = now;

    const std::size_t at = static_cast<std::size_t>(steps_++) * players_ * lane_count;
    if (at == history_.size()) history_.resize(at + static_cast<std::size_t>(players_) * lane_count);
    for (const Seat seat : seats())
      hn::StoreU(scores[seat], ints, &history_[at + std::size_t{lane_count} * index(seat)]);
  }

  HWY_INLINE void record_story(Mask finished, Lanes length, Outcomes& outcomes, int first_row) const {
    record(hn::Max(in_all(0), sole_leaders_ - in_all(1)), outcomes.lead_changes, first_row);

    const Lanes half_time = shift_down(length, 1) * in_all(players_ * lane_count) + lane_numbers();
    BySeat<Lanes> behind;
    behind[Seat{}] = in_all(0);
    for (const Seat seat : seats())
      behind[seat] = hn::Neg(look_up(&history_[std::size_t{lane_count} * index(seat)], half_time));
    const Lanes last = leaders(behind, seats());
    const Mask came_back = hn::And(last != in_all((1 << players_) - 1), (last & leaders_) != in_all(0));
    record(one_if(hn::And(finished, came_back)), outcomes.comeback, first_row);

    const auto since =
        each_lane(hn::IfThenElseZero(finished, hn::IfThenElse(is_several(leaders_), length, since_)));
    const auto lengths = each_lane(length);
    for (int lane = 0; lane < lane_count; ++lane)
      outcomes.decided_at[first_row + lane] = LeadStory::share_of(since[lane], lengths[lane]);
  }

 private:
  [[nodiscard]] First<Seat> seats() const { return First<Seat>(players_); }

  Lanes leaders_ = in_all(0);
  Lanes since_ = in_all(0);
  Lanes last_sole_leader_ = in_all(0);
  Lanes sole_leaders_ = in_all(0);
  int players_;
  int steps_ = 0;
  std::vector<std::int32_t>& history_;  ///< By step, seat and lane.
};

}  // namespace popsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
