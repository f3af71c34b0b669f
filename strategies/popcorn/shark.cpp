#include "strategies/popcorn/shark.h"

#include "strategies/popcorn/swapper.h"

namespace popsim::popcorn {

/// Of a rival, who knew nothing at the last clue that stumped them.
float Shark::chance_of_knowing(const View& view, Seat seat, Clues read) const {
  Clues stumped_by;
  for (int nth = 0; nth < view.card().clues_read; ++nth)
    stumped_by = view.card().stumped[nth].has(seat) ? view.card().read_by[nth] : stumped_by;
  const Player player = view.seating().player[seat];
  const float before = prospects_.knows(player, stumped_by);
  return (prospects_.knows(player, read) - before) / std::max(1 - before, 1e-6F);
}

Move Shark::choose_clue(const View& view, Random&) {
  const BySeat<float> stake = stakes(view);
  const Seat self = view.seat();
  const Clues read = view.card().read;

  Clue best{};
  float best_worth = -std::numeric_limits<float>::infinity();
  for (const Clue clue : view.unread()) {
    const Seats legal = view.may_guess(clue);
    float loss = 0;
    float contest = 0;
    for (const Seat rival : legal - Seats(self)) {
      const float chance = chance_of_knowing(view, rival, read | Clues(clue));
      loss += chance * stake[rival];
      contest += chance;
    }
    // Of two who know, each is first half the time, and a rival's tile also ends the card.
    const float own = !legal.has(self) ? 0 : view.knows() ? 1 : prospects_.learns(view.player(), read, clue);
    const float later = (view.answerable(self) & view.unread()) - Clues(clue) == Clues{} ? 0 : 0.25F;
    const float worth = (own / (1 + 0.5F * contest) + later * (1 - own) / (1 + contest)) * stake[self] -
                        loss * (1 - 0.5F * own);
    if (worth > best_worth) {
      best = clue;
      best_worth = worth;
    }
  }
  if (view.may_swap()) {
    const float threshold = static_cast<float>(options_.swap_threshold) + best_worth / stake[self];
    if (const auto swap = best_swap(view, prospects_, stake, threshold)) return *swap;
  }
  return PickClue{best};
}

/// If the viewer keeps quiet and no one else is right at this clue.
float Shark::chance_of_a_later_tile(const View& view) const {
  const Clues own = view.answerable(view.seat()) & view.unread();
  if (own.empty()) return 0;
  const float knows_by_then =
      view.knows() ? 1 : prospects_.learns(view.player(), view.card().read, own.front()) + 0.1F;
  const bool chooses_next = view.card().chooser == view.seat();
  return static_cast<float>(options_.patience) * knows_by_then * (chooses_next ? 1 : 0.6F);
}

bool Shark::shout(const View& view, Random&) {
  const Seat self = view.seat();
  const Seats legal = view.card().legal;
  if (legal.has(self) && view.knows()) return true;

  const BySeat<float> stake = stakes(view);
  float loss = 0;
  float no_one_else = 1;
  for (const Seat rival : legal - Seats(self)) {
    const float chance = chance_of_knowing(view, rival, view.card().read);
    loss += chance * stake[rival];
    no_one_else *= 1 - chance;
  }
  const float is_right = view.knows() ? 1 : static_cast<float>(view.rules().hunch_accuracy);
  const float given_up = no_one_else * chance_of_a_later_tile(view) * stake[self];
  if (legal.has(self)) return is_right * (0.5F + 0.5F * no_one_else) * stake[self] > given_up;

  const Penalty penalty = view.rules().break_penalty;
  const bool costs_a_tile =
      penalty == Penalty::extra_tile || (penalty == Penalty::flip_back && !view.face_down(self).empty());
  const float cost = costs_a_tile ? static_cast<float>(options_.block_cost) * stake[self] : 0;
  // With no rival about to score, a block only spends the card.
  return is_right * loss > given_up + cost;
}

Clue Shark::turn_up(const View& view, Random&) {
  const auto burden = [&](Clue tile) {
    return prospects_.burden(view.player(), tile) + (view.face_up(view.seat()).has(tile) ? 1.0F : 0.0F);
  };
  const Clues down = view.face_down(view.seat()).kinds();
  Clue best = down.front();
  for (const Clue tile : down) best = burden(tile) < burden(best) ? tile : best;
  return best;
}

}  // namespace popsim::popcorn
