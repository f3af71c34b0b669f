#include "sim/play/outcomes.h"

#include "sim/base/errors.h"
#include "sim/lanes/instruction_sets.h"

namespace popsim {

void Outcomes::record(int row, const Seating& seating, const Ending& ending, const LeadStory& story) {
  const std::int64_t duration = whole_seconds(ending.milliseconds);
  if (duration >= figure_limit) throw RunError("the game would last for years; lower model.seconds");
  finished[row] = static_cast<int>(ending.finished);
  length[row] = ending.length;
  seconds[row] = static_cast<int>(duration);
  lead_changes[row] = story.changes;
  comeback[row] = static_cast<int>(story.comeback);
  decided_at[row] = story.decided_at;
  const Seats seats = ending.winners(seating.size);
  winners[row] = static_cast<int>(seats.bits());
  winning_teams[row] = ending.teams.one_of_each(seats).size();
  const bool is_won_on_points = !seats.empty() && !ending.named_by_rule;
  margin[row] =
      is_won_on_points ? ending.teams.lead_of(seats.front(), ending.scores, seating.size, ending.out) : 0;
  for (const Seat seat : seating.seats()) {
    player[seat][row] = index(seating.player[seat]);
    score[seat][row] = ending.scores[seat];
  }
  for (int metric = 0; metric < max_game_metrics; ++metric) own[metric][row] = ending.own[metric];
}

void Outcomes::copy_row(int row, const Outcomes& from, int its_row) {
  for (const auto column : common_columns) (this->*column)[row] = (from.*column)[its_row];
  for (const Seat seat : First<Seat>(max_players)) {
    player[seat][row] = from.player[seat][its_row];
    score[seat][row] = from.score[seat][its_row];
  }
  for (int metric = 0; metric < max_own_metrics; ++metric) own[metric][row] = from.own[metric][its_row];
}

Winners::Winners(const Outcomes& outcomes, int players_at_table) {
  run_vectorized([&] { share_out(outcomes, First<Seat>(players_at_table)); });
}

// Each loop runs down whole columns with no branch, so that the compiler makes vector code of it.
void Winners::share_out(const Outcomes& outcomes, First<Seat> seats) {
  Column share;
  for (int row = 0; row < block_size; ++row) {
    margin[row] = outcomes.margin[row];
    count[row] = outcomes.winning_teams[row];
    // A float divides these exactly, and in vectors.
    share[row] = static_cast<int>(float{shares_per_win} / static_cast<float>(std::max(count[row], 1)));
    players[row] = 0;
  }
  for (const Seat seat : seats) {
    for (int row = 0; row < block_size; ++row) shares[seat][row] = (outcomes.winners[row] >> index(seat)) & 1;
    for (int row = 0; row < block_size; ++row)
      players[row] |= shares[seat][row] << outcomes.player[seat][row];
    for (int row = 0; row < block_size; ++row) shares[seat][row] = -shares[seat][row] & share[row];
  }
}

}  // namespace popsim
