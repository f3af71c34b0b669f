#pragma once

#include <limits>
#include <vector>

#include "sim/chance/chance.h"
#include "sim/poker/recall.h"
#include "sim/poker/settings.h"

namespace popsim::poker {

/// What is left of a team's reserve, as a share, at two moments of a turn.
struct Clock {
  double seconds = 0;
  double at_last_chance_to_bluff = 1;
  double at_the_end = 1;
};

/// A pool as a hand begins on it.
struct Opening {
  ArrayBy<Player, Recall, 2> recall;    ///< By who sits in the first seat.
  ByKind<std::int32_t> last_of_kind{};  ///< Each kind has its share of the numbers below 2³¹, up to this one.

  [[nodiscard]] Kind kind(std::uint32_t word) const {
    if (last_of_kind[Kind::plain] == std::numeric_limits<std::int32_t>::max()) return Kind::plain;
    int kind = 0;
    for (const std::int32_t last : last_of_kind.items)
      kind += static_cast<int>(static_cast<std::int32_t>(word / 2) > last);
    return static_cast<Kind>(kind);
  }
};

/// The settings, with all that can be worked out before a match.
struct Rules : Settings {
  explicit Rules(const Settings& settings);

  [[nodiscard]] static int player_count() { return 2; }

  /// The chance that someone in a team knows a title of this band of fame, with `bonus` added to their skill.
  [[nodiscard]] double chance_of_knowing(Player team, int band, double bonus = 0) const;

  [[nodiscard]] double chance_of_allowing(Player team) const;
  [[nodiscard]] Clock clock_of(double seconds) const;
  [[nodiscard]] const Opening& opening(Card card, Topic topic) const { return openings_[card][index(topic)]; }

  ArrayBy<Player, Clock, 2> usual_clock;
  Clock sudden_death_clock;
  Probability is_hazy;
  Probability is_hazy_or_repeat;
  Probability guess_is_exact;
  Probability slip_is_noticed;
  Probability bluff_is_real;
  ArrayBy<Player, Probability, 2> allows_borderline;

 private:
  ByCard<std::vector<Opening>> openings_;
};

}  // namespace popsim::poker
