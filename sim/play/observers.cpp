#include "sim/play/observers.h"

namespace popsim {

LeadStory Scorekeeper::story(const Ending& ending) const {
  LeadStory story;
  Seats last_sole_leader;
  Seats before;
  int since = 0;
  std::size_t half_time = 0;
  for (std::size_t at = 0; at < size_; ++at) {
    const Entry& entry = history_[at];
    const Seats now = leaders(entry.scores, players_);
    const bool is_sole = !now.several();
    story.changes += static_cast<int>(is_sole) & static_cast<int>(!(last_sole_leader - now).empty());
    last_sole_leader = is_sole ? now : last_sole_leader;
    since = now == before ? since : entry.length;
    half_time = 2 * entry.length <= ending.length ? at : half_time;
    before = now;
  }
  if (!ending.finished) return story;

  // A tie is decided only by the end of the game.
  const Seats winners = before;
  const bool is_open_to_the_end = winners.several() || ending.length == 0;
  story.decided_at =
      is_open_to_the_end
          ? LeadStory::whole
          : static_cast<int>((std::int64_t{since} * LeadStory::whole + ending.length / 2) / ending.length);

  Scores behind = history_[half_time].scores;
  for (int& score : behind.items) score = -score;
  const Seats last = leaders(behind, players_);
  story.comeback = last != Seats::first(players_) && !(last & winners).empty();
  return story;
}

}  // namespace popsim
