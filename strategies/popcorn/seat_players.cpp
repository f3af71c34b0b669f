// `swapper` and `shark`, for one game. lane_players.cpp has them for a vector of games.

#include "sim/base/work_meter.h"
#include "strategies/popcorn/appraisal-inl.h"
#include "strategies/popcorn/shark.h"
#include "strategies/popcorn/swapper.h"

namespace popsim::popcorn {
namespace {

/// A View, as an Appraisal reads it.
class SeatSight {
 public:
  using Number = int;
  using Flag = bool;
  using Set = Clues;
  using Values = ClueValues;

  explicit SeatSight(const View& view)
      : view_(view), viewer_(view.player()), players_(SetOf<Player>::first(view.seating().size)) {
    for (const Seat out : view.house().out) players_.remove(view.seating().player[out]);
  }

  [[nodiscard]] bool is_cooperative() const { return view_.house().is_cooperative; }

  // Of the viewer.
  [[nodiscard]] bool is_among(SetOf<Player> players) const { return players.has(viewer_); }
  [[nodiscard]] int own(const ByPlayer<int>& numbers) const { return numbers[viewer_]; }
  [[nodiscard]] ClueValues own(const Outlook::ByPlayerAndClue& values) const { return of(viewer_, values); }
  [[nodiscard]] ClueValues as_viewer(const auto& values_of) const { return values_of(viewer_); }
  [[nodiscard]] Clues own_kinds() const { return kinds(viewer_); }
  [[nodiscard]] Clues own_doubled_kinds() const { return doubled_kinds(viewer_); }
  [[nodiscard]] Clues own_clues() const { return view_.own_unread(); }
  [[nodiscard]] Clues own_later_clues() const { return view_.answerable_later(); }
  [[nodiscard]] bool knows() const { return view_.knows(); }
  [[nodiscard]] bool chooses_next() const { return view_.card().chooser == view_.seat(); }
  [[nodiscard]] bool has_a_tile_down() const { return !view_.face_down(view_.seat()).empty(); }

  // Of the others.
  static ClueValues of(Player player, const Outlook::ByPlayerAndClue& values) {
    return Outlook::values_of(player, values);
  }
  void for_everyone(const auto& visit) const {
    for (const Player player : players_) visit(player);
  }
  void for_each_other(const auto& visit) const {
    for (const Player player : players_ - SetOf<Player>(viewer_)) visit(player);
  }
  [[nodiscard]] int seat(Player player) const { return index(view_.seat_of(player)); }
  [[nodiscard]] int standing(Player player) const {
    return Outlook::standing(view_.rounds_to_go(view_.seat_of(player)),
                             view_.tiles_left(view_.seat_of(player)));
  }
  [[nodiscard]] Clues kinds(Player player) const { return face_up(player).kinds(); }
  [[nodiscard]] Clues doubled_kinds(Player player) const { return face_up(player).doubled_kinds(); }
  [[nodiscard]] Clues answerable(Player player) const {
    const Seat theirs = view_.seat_of(player);
    return either(theirs == view_.reader(), Clues{}, view_.answerable(theirs));
  }
  [[nodiscard]] bool may_guess(Player player) const { return view_.card().legal.has(view_.seat_of(player)); }
  [[nodiscard]] Clues stumped_by(Player player) const {
    return view_.card().stumped_by(view_.seat_of(player));
  }

  // Of the card.
  [[nodiscard]] Clues read() const { return view_.card().read; }
  [[nodiscard]] Clues unread() const { return view_.unread(); }
  [[nodiscard]] ClueValues misses_after_one_more(const Outlook::Knowledge& knowledge) const {
    return knowledge.misses_after_one_more[read().bits()];
  }

 private:
  [[nodiscard]] Tiles face_up(Player player) const { return view_.face_up(view_.seat_of(player)); }

  const View& view_;
  Player viewer_;
  SetOf<Player> players_;  ///< Those who are still in.
};

using SeatAppraisal = HWY_NAMESPACE::Appraisal<SeatSight>;

/// Returns what `decide` makes of an Appraisal of the view.
auto appraise(const View& view, const Outlook& outlook, const auto& decide) {
  const SeatSight sight(view);
  HWY_NAMESPACE::Stakes<SeatSight> stakes;
  stakes.weigh(outlook, sight);
  return decide(SeatAppraisal(outlook, sight, stakes));
}

/// What a tile weighs in a Hand. A hidden one is the average, and a wild one a whole tile lighter.
int weight_of(Clue tile, ClueValues weights, int stake) {
  if (tile == Clue::wild) return times(stake, -one_tile);
  return tile == Clue::hidden ? (weights[0] + weights[1] + weights[2] + weights[3]) / clue_count
                              : weights[index(tile)];
}

/// The same as best_legal_swap, by trying them one by one.
[[gnu::noinline]] std::optional<Swap> best_of_listed_swaps(const View& view, const SeatAppraisal& appraisal,
                                                           int threshold) {
  const SeatAppraisal::Hand own = appraisal.own_hand();
  int best_worth = times(appraisal.own_stake(), threshold);
  std::optional<Swap> best;
  view.for_each_legal_swap([&](Swap swap) {
    const Player other = view.seating().player[swap.with];
    const SeatAppraisal::Hand theirs = appraisal.hand_of(other);
    const int stakes = appraisal.own_stake() + appraisal.stake_in(other);
    const int worth = weight_of(swap.give, own.relief + theirs.load, stakes) -
                      weight_of(swap.take, theirs.relief + own.load, stakes);
    if (worth <= best_worth) return;
    best_worth = worth;
    best = swap;
  });
  return best;
}

/// Appraisal::best_swap, unless a house rule forbids that one, or brings tiles that it doesn't know.
std::optional<Swap> best_legal_swap(const View& view, const SeatAppraisal& appraisal, int threshold) {
  if (view.has_special_tiles()) [[unlikely]]
    return best_of_listed_swaps(view, appraisal, threshold);
  const auto best = appraisal.best_swap(threshold);
  if (best.with < 0) return std::nullopt;
  const Swap swap{best.give.front(), static_cast<Seat>(best.with), best.take.front()};
  return view.allows(swap) ? swap : best_of_listed_swaps(view, appraisal, threshold);
}

}  // namespace

[[gnu::flatten]] Move Swapper::choose_clue(const View& view, Random& random) {
  if (view.swaps_are_open()) {
    const auto swap = appraise(view, outlook_, [&](const SeatAppraisal& appraisal) {
      return best_legal_swap(view, appraisal, swap_threshold_);
    });
    if (swap) return *swap;
  }
  return Honest::choose_clue(view, random);
}

[[gnu::flatten]] Move Shark::choose_clue(const View& view, Random&) {
  WorkMeter::charge(90);
  return appraise(view, outlook_, [&](const SeatAppraisal& appraisal) -> Move {
    if (view.swaps_are_open() && view.card().swaps < options_.most_swaps) {
      if (const auto swap = best_legal_swap(view, appraisal, options_.swap_threshold)) return *swap;
    }
    return PickClue{appraisal.best_clue().front()};
  });
}

[[gnu::flatten]] bool Shark::shout(const View& view, Random&) {
  const Seats legal = view.card().legal;
  if (legal.has(view.seat()) == view.knows()) return view.knows();
  if (legal.empty()) return false;
  return appraise(view, outlook_, [&](const SeatAppraisal& appraisal) {
    return appraisal.shouts(options_.patience, options_.block_cost);
  });
}

}  // namespace popsim::popcorn
