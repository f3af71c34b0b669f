#pragma once

// When several players shout at one clue, time decides.

#include <optional>

#include "sim/popcorn/rules.h"

namespace popsim::popcorn {

/// The luck of one game's shouts. Cards and clues count from 1.
class ShoutLuck {
 public:
  ShoutLuck(const Rules& rules, Chance chance) : rules_(rules), chance_(chance) {}

  /// Milliseconds from the clue to a shout.
  [[nodiscard]] double time(int card, int clue, Seat seat, Player player, bool must_recall) const {
    const Words words = chance_.words(shout_stream, card, clue * max_players + index(seat));
    const double recall = static_cast<int>(must_recall) * rules_.recall_ms * exponential_.draw(words[2]);
    return rules_.traits(player).reaction.given(normal_.draw(words[0]), exponential_.draw(words[1])) + recall;
  }

  [[nodiscard]] bool table_agrees(int card) const {
    return rules_.agrees_on_first.happens(chance_.words(consensus_stream, card)[0]);
  }

 private:
  static constexpr Stream shout_stream{5};
  static constexpr Stream consensus_stream{6};

  const Rules& rules_;
  const QuantileTable& normal_ = QuantileTable::standard_normal();
  const QuantileTable& exponential_ = QuantileTable::unit_exponential();
  Chance chance_;
};

/// Who was heard first among those with the right title.
struct FirstHeard {
  FirstHeard(Seats right, const BySeat<double>& time, double tie_window_ms) : seat(earliest(right, time)) {
    if (!right.several()) return;
    const Seat second = earliest(right - Seats(seat), time);
    if (time[second] - time[seat] <= tie_window_ms) tied_with = second;
  }

  Seat seat;
  std::optional<Seat> tied_with;

 private:
  static Seat earliest(Seats seats, const BySeat<double>& time) {
    Seat best = seats.front();
    for (const Seat other : seats - Seats(best))
      best = static_cast<Seat>(either(time[other] < time[best], index(other), index(best)));
    return best;
  }
};

}  // namespace popsim::popcorn
