#include "strategies/chef/planner.h"

#include <cmath>

namespace popsim::chef {

Planner::Planner(const Rules& rules) : rules_(rules) {
  for (const Flavor flavor : rules.all_flavors()) total_chances_[flavor] = total_chances(rules.dice, flavor);
}

double Planner::prospects(Flavor flavor, Cards cards) {
  Known& known = known_[flavor][(cards.low ^ cards.high) * 0x9E37'79B9'7F4A'7C15 >> (64 - known_bits)];
  if (known.cards != cards) known = {cards, work_out_prospects(flavor, cards)};
  return known.prospects;
}

double Planner::work_out_prospects(Flavor flavor, Cards cards) const {
  const std::vector<double>& chances = total_chances_[flavor];
  double points = 0;
  for (int total = 1; total < std::ssize(chances) && total <= cards.kernels(); ++total) {
    Match match = rules_.matches->find(cards, total);
    if (match.is_open) {
      if (const MatchingSets sets(cards, total); sets.size() > 0) match.only_set = sets.largest();
    }
    points += chances[total] * match.only_set.points(rules_.scoring);
  }
  return points;
}

Cards Planner::choose_set(const View& view, Random&) {
  const MatchingSets sets = view.sets();
  Cards best = habit(sets);
  if (view.is_last_round() || sets.size() > MoveList<Move>::capacity) return best;

  const Cards held = view.usable();
  // Giving up a card now for better prospects was measured to lose, since all race for one draw pile.
  const int most_cards = best.size();
  const auto worth = [&](Cards set) {
    return set.size() < most_cards ? -1 : prospects(view.flavor(), held - set);
  };
  double best_worth = worth(best);
  for (int rank = 0; rank < sets.size(); ++rank) {
    const Cards set = sets[rank];
    if (const double own = worth(set); own > best_worth) {
      best = set;
      best_worth = own;
    }
  }
  return best;
}

Seat Planner::choose_victim(const View& view, Random&) {
  // Final scores spread like a random walk over the cards that each player has still to collect.
  const double cards_to_come =
      view.is_last_round() ? 0.5 : 2 + static_cast<double>(view.cards_left()) / view.still_in().size();
  const double spread = 0.6 * points_per_card_ * std::sqrt(cards_to_come);

  const Teams& teams = view.teams();
  BySeat<double> expected{};  // of each seat's team
  for (const Seat seat : view.seating().seats()) {
    double own = view.score(seat);
    for (const Flavor flavor : rules_.all_flavors()) own += prospects(flavor, view.row(seat, flavor));
    for (const Seat member : teams.of(seat)) expected[member] += own;
  }

  // The odds against winning, if a team's chances grow exponentially with the expected score.
  const auto danger_after_robbing = [&](Seat victim) {
    const Cards pile = view.pile(victim);
    const double loot = rules_.steal == Steal::choose
                            ? Cards::of(pile.highest()).points(rules_.scoring)
                            : static_cast<double>(pile.points(rules_.scoring)) / pile.size();
    double danger = 0;
    for (const Seat rival : view.rivals()) {
      const double lead =
          expected[rival] - expected[view.seat()] - (teams.of(rival).has(victim) ? 2 * loot : loot);
      danger += std::exp(std::clamp(lead / spread, -500.0, 500.0));
    }
    return danger;
  };
  Seat best = view.victims().front();
  double least = std::numeric_limits<double>::infinity();
  for (const Seat victim : view.victims()) {
    if (const double danger = danger_after_robbing(victim); danger < least) {
      best = victim;
      least = danger;
    }
  }
  return best;
}

}  // namespace popsim::chef
