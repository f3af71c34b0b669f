#pragma once

#include <array>
#include <limits>
#include <vector>

#include "sim/chance/chance.h"
#include "sim/chance/distributions.h"
#include "sim/popcorn/hunches.h"
#include "sim/popcorn/movies.h"

namespace popsim::popcorn {

/// A movie as it comes up: its number, or the complement of that if it came up earlier in the game.
enum class Showing : std::int16_t {};

constexpr Showing showing_of(int movie, bool is_repeat) {
  return static_cast<Showing>(is_repeat ? ~movie : movie);
}
constexpr bool is_repeat(Showing showing) { return index(showing) < 0; }
constexpr int movie_of(Showing showing) { return is_repeat(showing) ? ~index(showing) : index(showing); }

/// How well a player remembers one card: any of the 2³² values. It has a sign since vectors compare such
/// numbers faster.
using Memory = std::int32_t;
inline constexpr Memory worst_memory = std::numeric_limits<Memory>::min();
inline constexpr Memory best_memory = std::numeric_limits<Memory>::max();

/// The chance of a better memory than this.
constexpr double chance_above(Memory memory) { return (double{best_memory} - memory) * 0x1p-32; }

/// Of the genre and the decade alone, on the scale of a clue's.
inline constexpr double no_clue_difficulty = 3;

/// A player's chance of knowing a title, by the set of clues read. One whose memory is above the limit knows:
/// the logistic model, with no logarithm in play.
struct alignas(64) KnowingOdds {
  std::array<Memory, 1U << clue_count> limits;

  Memory operator[](Clues read) const { return limits[read.bits()]; }
};

/// How fast someone shouts: a Reaction without its delay, and the mean time to recall a title, if they must.
/// Times are floats, so that a vector holds many.
struct Pace {
  /// Milliseconds from the clue to a shout, given a standard normal draw and two unit exponential ones.
  [[nodiscard]] float time(float normal, float tail, float recall) const {
    return not_below(0, mean_ms + sd_ms * normal + tail_ms * tail) + recall_ms * recall;
  }

  float mean_ms;
  float sd_ms;
  float tail_ms;
  float recall_ms;
};

inline constexpr float no_shout = std::numeric_limits<float>::infinity();

/// The first of these seats wins a dead heat. It has no branch on who leads, which no one could predict.
inline Seat first_heard(Seats seats, const BySeat<float>& time) {
  Seat first = seats.front();
  for (const Seat other : seats - Seats(first))
    first = static_cast<Seat>(either(time[other] < time[first], index(other), index(first)));
  return first;
}

/// The settings, with all that can be worked out before a game.
struct Rules : Settings {
  explicit Rules(const Settings& settings);
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  ~Rules() = default;

  [[nodiscard]] const KnowingOdds& odds(Player player, Showing showing) const {
    return odds_[player][index(showing)];
  }

  /// A limit like those, with the log-odds of a hint added. It may be for no clue at all.
  [[nodiscard]] Memory limit(Player player, Showing showing, Clues read, double hint) const;

  /// The chance of knowing a fresh movie of those in play, on average.
  [[nodiscard]] double average_odds(Player player, Clues read) const;

  /// What a game would take at a real table, apart from waiting for shouts.
  [[nodiscard]] std::int64_t milliseconds(int deals, int cards_drawn, int clues, int swaps) const {
    return deals * deal_ms + cards_drawn * card_ms + clues * clue_ms + swaps * swap_ms;
  }

  std::vector<Movie> movies;
  std::vector<std::int16_t> first_of_its_kind;  ///< By movie, the first with the same genres and decade.
  HunchOdds hunch_odds;
  Probability agrees_on_first;
  ByPlayer<SetOf<Player>> team_of{};     ///< The player and any partners.
  ByPlayer<std::array<Pace, 2>> pace{};  ///< With the title in mind, and having to recall it.
  ByPlayer<float> delay_ms{};
  bool anyone_waits = false;
  BySeat<BySeat<Seat>> next_listener{};  ///< By reader, the listener to the left of each seat.

 private:
  std::vector<std::vector<KnowingOdds>> odds_tables_;  ///< Players who know alike share one.
  ByPlayer<const KnowingOdds*> odds_{};  ///< Each at the middle of its table, which is showing 0.
};

}  // namespace popsim::popcorn
