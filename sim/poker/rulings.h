#pragma once

#include <optional>

#include "sim/poker/nouns.h"

namespace popsim::poker {

/// How an answer was settled.
struct Verdict {
  Reply reply = Reply::nothing;
  Fault fault = Fault::none;
  bool was_called = false;
  bool was_burned = false;  ///< A house rule may forgive a fault.
};

/// What house rules have made of the match.
struct Rulings {
  /// Far more than any match needs. It keeps a rule from overflowing a score.
  static constexpr int chips_in_a_box = 1'000'000;

  int box = chips_in_a_box;  ///< The chips that are in no pot, and have not been won.
  ByTeam<int> granted{};     ///< The part of a score that a rule gave.
  std::optional<Seat> last_winner;
  int overtime = 0;  ///< The deals and turns since the match would usually have ended.

  // Of the hand.
  bool has_settled_topics = false;
  bool has_narrowed_topics = false;
  ByTeam<bool> will_pass{};
  int passes = 0;
  int thoughts = 0;  ///< Luck's count of them, at the last call or settled answer.

  // Of the turn.
  bool may_bluff = true;
  bool may_refill = true;
  Claim claim = Claim::sure;  ///< Hidden from the listeners.
  Verdict verdict{};
};

}  // namespace popsim::poker
