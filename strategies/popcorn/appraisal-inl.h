// The rough sums that `swapper` and `shark` do at the table, written once for one game and for a vector of
// them. They are in the fixed point of clue_values.h.

#if defined(POPSIM_POPCORN_APPRAISAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef POPSIM_POPCORN_APPRAISAL_INL_H
#undef POPSIM_POPCORN_APPRAISAL_INL_H
#else
#define POPSIM_POPCORN_APPRAISAL_INL_H
#endif

// clang-format off: Highway needs this order.
#include "sim/lanes/targets.h"
#include <hwy/highway.h>
// clang-format on

#include "strategies/popcorn/outlook.h"

HWY_BEFORE_NAMESPACE();
namespace popsim::popcorn::HWY_NAMESPACE {

// `Sight` is a SeatSight or a LaneSight, and has the types Number, Flag, Set (of clues) and Values (a number
// for each clue), with the functions of clue_values.h.

/// What each player's next tile is worth, as fractions. They are the same for all who look.
template <class Sight>
struct Stakes {
  using Number = typename Sight::Number;

  HWY_INLINE void weigh(const Outlook& outlook, const Sight& sight) {
    ByPlayer<Number> odds;
    Number all_odds(0);
    sight.for_everyone([&](Player player) HWY_ATTR {
      odds[player] = entry(outlook.odds, sight.standing(player));
      all_odds = all_odds + odds[player];
    });
    sight.for_everyone([&](Player player) HWY_ATTR {
      Number step = entry(outlook.step, sight.standing(player));
      to_rivals[player] = times(ratio(odds[player], all_odds, certain), step);
      if (outlook.has_teams) [[unlikely]] {
        Number team_odds(0);
        // A teammate who is out has no odds.
        sight.for_everyone([&](Player member) HWY_ATTR {
          if (outlook.team_of[player].has(member)) team_odds = team_odds + odds[member];
        });
        step = times(ratio(odds[player], team_odds, certain), step);
      }
      to_own_team[player] = step - to_rivals[player];
    });
  }

  ByPlayer<Number> to_rivals;    ///< A loss.
  ByPlayer<Number> to_own_team;  ///< A gain.
};

/// A position as one player sees it, the viewer. Where the viewer differs from lane to lane, `for_each_other`
/// visits every player, and what it tells of a rival is empty for the viewer.
template <class Sight>
class Appraisal {
  using Number = typename Sight::Number;
  using Flag = typename Sight::Flag;
  using Set = typename Sight::Set;
  using Values = typename Sight::Values;

 public:
  /// What it would do to a player's burden, by kind, to give up a tile and to take one on.
  struct Hand {
    Values relief;
    Values load;
  };

  struct BestSwap {
    Number with;  ///< A seat, or -1 if no swap is worth enough.
    Set give;
    Set take;
  };

  HWY_INLINE Appraisal(const Outlook& outlook, const Sight& sight, const Stakes<Sight>& stakes)
      : own_stake_(sight.own(stakes.to_own_team)), outlook_(outlook), sight_(sight), stakes_(stakes) {}

  [[nodiscard]] HWY_INLINE Number own_stake() const { return own_stake_; }

  /// What another player's next tile costs the viewer, which for a teammate's is below 0.
  [[nodiscard]] HWY_INLINE Number stake_in(Player other) const {
    if (sight_.is_cooperative()) [[unlikely]]
      return 0 - stakes_.to_own_team[other];
    if (!outlook_.has_teams) [[likely]]
      return stakes_.to_rivals[other];
    return pick(sight_.is_among(outlook_.team_of[other]), 0 - stakes_.to_own_team[other],
                stakes_.to_rivals[other]);
  }

  [[nodiscard]] HWY_INLINE Hand own_hand() const {
    const Values burden = sight_.own(outlook_.burden);
    const Values of_duplicate = sight_.own(outlook_.burden_of_duplicate);
    return {times(own_stake_, pick_at(sight_.own_doubled_kinds(), of_duplicate, burden)),
            times(own_stake_, pick_at(sight_.own_kinds(), of_duplicate, burden))};
  }

  [[nodiscard]] HWY_INLINE Hand hand_of(Player other) const {
    const Values burden = Sight::of(other, outlook_.burden);
    const Values of_duplicate = Sight::of(other, outlook_.burden_of_duplicate);
    const Number stake = stake_in(other);
    return {times(stake, pick_at(sight_.doubled_kinds(other), of_duplicate, burden)),
            times(stake, pick_at(sight_.kinds(other), of_duplicate, burden))};
  }

  /// The swap that does the viewer most good, if that is more than `threshold` tiles: toward the viewer's own
  /// strong clues, away from duplicates, and with hard tiles going to those who lead. Among equals it is with
  /// the first seat. A swap's worth is one part for the tile given, and one for the tile taken, of another
  /// kind.
  [[nodiscard]] HWY_INLINE BestSwap best_swap(Number threshold) const {
    const Hand own = own_hand();
    const Values own_relief = only_at(sight_.own_kinds(), own.relief);
    const Values own_gain = in_all_clues(Number(0)) - own.load;
    Number best = times(own_stake_, threshold);
    Number with(-1);
    Values by_tile_given = own_relief;
    Values by_tile_taken = own_gain;
    sight_.for_each_other([&](Player other) HWY_ATTR {
      const Hand theirs = hand_of(other);
      const Values taking = only_at(sight_.kinds(other), own_gain - theirs.relief);
      const Values giving = own_relief + theirs.load + highest_elsewhere(taking);
      const Number worth = highest(giving);
      const Number seat = sight_.seat(other);
      const Flag is_better = either_of(worth > best, both(worth == best, with > seat));
      best = higher(best, worth);
      with = pick(is_better, seat, with);
      by_tile_given = pick(is_better, giving, by_tile_given);
      by_tile_taken = pick(is_better, taking, by_tile_taken);
    });
    const Set give = best_of(by_tile_given);
    return {with, give, best_of(only_at(all_but(give), by_tile_taken))};
  }

  [[nodiscard]] HWY_INLINE Set best_clue() const {
    Values loss = in_all_clues(Number(0));
    Values contest = loss;
    sight_.for_each_other([&](Player rival) HWY_ATTR {
      const Values chance =
          zero_but_at(sight_.answerable(rival), learns_next(rival, sight_.stumped_by(rival)));
      loss = loss + times(stake_in(rival), chance);
      contest = contest + times(one_tile, chance);
    });
    // A rival who knows too may be first, and a rival's tile also ends the card.
    const Values now = zero_but_at(sight_.own_clues(), own_chances());
    const Values later =
        highest_elsewhere(zero_but_at(sight_.own_later_clues(), in_all_clues(Number(later_chance))));
    const Values gain = ratio(now, one_tile + times(fraction(0.2), contest), one_tile) +
                        ratio(times(later, certain - now), one_tile + contest, one_tile);
    const Values weight_of_loss = fraction(0.5) - times(fraction(0.25), now);
    return best_of(only_at(sight_.unread(), times(own_stake_, gain) - times(loss, weight_of_loss)));
  }

  /// Whether to voice a hunch that may be guessed, or else to block with a title that the viewer knows.
  [[nodiscard]] HWY_INLINE Flag shouts(Number patience, Number block_cost) const {
    Number loss(0);
    Number no_one_else(certain);
    sight_.for_each_other([&](Player rival) HWY_ATTR {
      const Outlook::Knowledge& knowledge = outlook_.of[rival];
      const Number misses = times(entry(knowledge.misses, sight_.read()),
                                  entry(knowledge.over_misses, sight_.stumped_by(rival)));
      const Number chance = pick(sight_.may_guess(rival), chance_of_no(misses), Number(0));
      loss = loss + times(chance, stake_in(rival));
      no_one_else = times(no_one_else, certain - chance);
    });
    const Number given_up = times(no_one_else, worth_of_waiting(patience));
    const Number worth_of_a_hunch =
        times(outlook_.hunch_accuracy, amount(0.5) + times(no_one_else, amount(0.5)));

    const Number with_a_tile_down = outlook_.penalty == Penalty::none ? Number(0) : block_cost;
    const Number with_none = outlook_.penalty == Penalty::extra_tile ? block_cost : Number(0);
    const Number cost = pick(sight_.has_a_tile_down(), with_a_tile_down, with_none) + spent_card;
    const Flag blocks = times(loss, one_tile) - times(own_stake_, given_up) > times(own_stake_, cost);
    return pick(sight_.knows(), blocks, worth_of_a_hunch > given_up);
  }

 private:
  // The weights in this class were tuned by playing shark against honest, swapper and blocker.

  /// Of a tile at a later clue, if the viewer holds one for that.
  static constexpr int later_chance = fraction(0.25);
  static constexpr int spent_card = amount(0.1);  ///< What even a free block costs.

  /// From a product of Outlook::Knowledge to a fraction.
  template <class T>
  static HWY_INLINE T chance_of_no(const T& miss) {
    return higher(Outlook::Knowledge::whole - miss, T{}) << 6;
  }

  /// For each clue, the chance that one who didn't know after `stumped_by` knows once it is read next.
  [[nodiscard]] HWY_INLINE Values learns_next(Player player, Set stumped_by) const {
    const Outlook::Knowledge& knowledge = outlook_.of[player];
    return chance_of_no(
        times(entry(knowledge.over_misses, stumped_by), sight_.misses_after_one_more(knowledge)));
  }

  [[nodiscard]] HWY_INLINE Values own_chances() const {
    const Values learns =
        sight_.as_viewer([&](Player player) HWY_ATTR { return learns_next(player, sight_.read()); });
    return pick(sight_.knows(), in_all_clues(Number(certain)), learns);
  }

  /// In tiles, if the viewer keeps quiet and no one else is right at this clue.
  [[nodiscard]] HWY_INLINE Number worth_of_waiting(Number patience) const {
    const Number by_a_hunch = pick(sight_.knows(), Number(0), times(patience, fraction(0.1)));
    const Number by_then =
        highest(zero_but_at(sight_.own_clues(), times(patience, own_chances()) + by_a_hunch));
    return pick(sight_.chooses_next(), by_then, times(by_then, fraction(0.6)));
  }

  Number own_stake_;
  const Outlook& outlook_;
  const Sight& sight_;
  const Stakes<Sight>& stakes_;
};

}  // namespace popsim::popcorn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
