#pragma once

// How titles come to mind, at a cost that doesn't grow with the pool.
//
// A team can recall a title or it can't. Each that it can comes after an exponential time of thinking,
// with mean τ, so after t seconds a share e^(−t/τ) of them is still to come. That share is the team's
// *reserve*, and it serves as its clock. Titles are independent, so all that matters of those that have
// come to neither team is their number: each is in that state with chance
//
//     S(a, b) = neither + only[0]·a + only[1]·b + both·a·b          for reserves a and b
//
// and no more of n such titles come to the first team while its reserve falls to a′ with chance
// (S(a′, b) / S(a, b))ⁿ. That is linear in a′ once the root is taken, so the next title is one draw.

#include <algorithm>
#include <cmath>

#include "sim/poker/nouns.h"

namespace popsim::poker {

struct Recall {
  // One title's chances of being within the recall of neither team, of both, and of only one.
  double neither = 1;
  double both = 0;
  ByTeam<double> only{};
  ByTeam<double> only_but_recognized{};  ///< The part of `only` that the rival would know on hearing it.

  int titles = 0;  ///< Those that have come to no one's mind.
  ByTeam<double> reserve = {{1, 1}};

  /// The team's reserve when its next title comes, given a unit exponential draw. Below 0 if none will.
  [[nodiscard]] double reserve_at_next_title(Seat team, double draw) const {
    if (titles == 0 || within_reach(team) == 0) return -1;
    // Neither division waits for the draw, or for the other.
    const double out_of_reach =
        (neither + only[rival_of(team)] * reserve[rival_of(team)]) / within_reach(team);
    const double share = one_minus_exp(draw * (1.0 / titles));
    return reserve[team] - share * reserve[team] - share * out_of_reach;
  }

  /// The chance that a title comes before the team's reserve has fallen to `floor`.
  [[nodiscard]] double chance_before(Seat team, double floor) const {
    return 1 - std::pow(std::max(0.0, 1 - chance_of_each(team, floor)), titles);
  }

  /// Whether that chance is over `odds`. Two bounds on the power nearly always settle it.
  [[nodiscard]] bool is_likelier_before(Seat team, double floor, double odds) const {
    const double mean = titles * chance_of_each(team, floor);
    if (mean < odds) return false;
    if ((1 - odds) * (1 + mean * (1 + mean * (0.5 + mean * (1.0 / 6)))) > 1) return true;
    return chance_before(team, floor) > odds;
  }

  /// The chance that the rival recognizes a title that comes to the team now.
  [[nodiscard]] double chance_recognized(Seat team) const {
    return within_reach(team) == 0 ? 0 : recognized(team) / within_reach(team);
  }
  [[nodiscard]] bool is_recognized(Seat team, std::uint32_t word) const {
    return word * 0x1p-32 * within_reach(team) < recognized(team);
  }

  /// How many more titles the team could recall with endless time, on average.
  [[nodiscard]] double titles_left(Seat team) const {
    return titles * within_reach(team) * reserve[team] / unrecalled();
  }

  [[nodiscard]] double titles_in_common() const {
    return titles * both * reserve[Seat{0}] * reserve[Seat{1}] / unrecalled();
  }

  /// The same, with the teams in each other's seats.
  [[nodiscard]] Recall mirrored() const {
    Recall other = *this;
    for (ByTeam<double>* pair : {&other.only, &other.only_but_recognized, &other.reserve})
      std::swap(pair->items[0], pair->items[1]);
    return other;
  }

 private:
  [[nodiscard]] double chance_of_each(Seat team, double floor) const {
    return within_reach(team) * (reserve[team] - floor) / unrecalled();
  }

  /// S's slope in this team's reserve.
  [[nodiscard]] double within_reach(Seat team) const { return only[team] + both * reserve[rival_of(team)]; }
  [[nodiscard]] double recognized(Seat team) const {
    return only_but_recognized[team] + both * reserve[rival_of(team)];
  }
  [[nodiscard]] double unrecalled() const {
    return neither + only[Seat{1}] * reserve[Seat{1}] + within_reach(Seat{0}) * reserve[Seat{0}];
  }

  /// 1 − e^(−x). In a pool of any size x is small, and the series is then right to 1e-8 of the result.
  static double one_minus_exp(double x) {
    if (x > 0.03) return 1 - std::exp(-x);
    const double square = x * x;
    return (x - 0.5 * square) + square * x * (1.0 / 6 - x * (1.0 / 24));
  }
};

}  // namespace popsim::poker
