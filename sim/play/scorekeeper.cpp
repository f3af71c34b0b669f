#include "sim/play/scorekeeper.h"

namespace popsim {

LeadStory Lead::story(const Ending& ending, Seats behind) const {
  LeadStory story{.changes = std::max(0, sole_leaders_ - 1)};
  if (!ending.finished) return story;

  // A tie, or a win that is not by the score, is decided only by the end of the game.
  const bool is_tie = ending.teams.one_of_each(leaders_).several() || ending.named_by_rule;
  story.decided_at = LeadStory::share_of(either(is_tie, ending.length, since_), ending.length);
  const Seats winners = ending.named_by_rule.value_or(leaders_) - ending.lost_the_tie_break;
  story.comeback = !(behind & winners).empty();
  return story;
}

void Scorekeeper::grow() {
  const std::size_t size = history_.size();
  history_.resize(2 * size);
  next_ = &history_[size];
}

LeadStory Scorekeeper::story(const Ending& ending) const {
  if (!ending.finished) return lead_.story(ending, {});

  // Steps are about evenly spread over the entries, so the search starts in the middle.
  const Entry* half_time = history_.data() + (next_ - history_.data() - 1) / 2;
  while (half_time + 1 != next_ && 2 * half_time[1].length <= ending.length) ++half_time;
  while (half_time != history_.data() && 2 * half_time->length > ending.length) --half_time;
  Scores behind{};
  Seats still_in;
  First<Seat>(players_).for_each([&](Seat seat) {
    const int score = half_time->scores[seat];
    behind[seat] = either(score == knocked_out, score, -score);
    still_in.add_if(score != knocked_out, seat);
  });
  const Seats last = ending.teams.leaders(behind, players_);
  return lead_.story(ending, either(last == still_in, Seats{}, last));
}

}  // namespace popsim
