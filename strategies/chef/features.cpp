// What a learner is told of Chef.

#include "strategies/chef/roster.h"
#include "strategies/learned/player.h"

namespace popsim::chef {
namespace {

using learn::Feature;
using learn::level_of;

constexpr int leads = 17;
constexpr int stages = 5;
constexpr int small_hands = 81;  ///< None, one or more cards with 1, 2, 3 and more kernels.

struct Declared {
  learn::Layout layout;

  Feature<4, stages> question{layout, "decision, stage"};
  Feature<max_players - 1> seats{layout, "players"};
  Feature<stages, leads> lead{layout, "stage, lead over the best rival"};
  Feature<leads> lead_over_rival{layout, "lead over a rival"};
  Feature<max_players, 2> place{layout, "place after the shaker, burnt cards are left"};
  Feature<max_flavors, small_hands> row{layout, "flavor, own row"};
  Feature<7, 4> chances{layout, "reaction beside the table's, cards to a full row"};
  Feature<stages, leads> lead_after_set{layout, "stage, lead with the set"};

  Feature<4, stages> set_size{layout, "set: cards fewer than the most, stage"};
  Feature<small_hands> set_leaves{layout, "set: cards left of its flavor"};

  Feature<6, stages> victim_rank{layout, "victim: points behind the best victim, stage"};
  Feature<leads> victim_lead{layout, "victim: own lead over them"};
  Feature<8> victim_loot{layout, "victim: points a card"};
  Feature<7> victim_reaction{layout, "victim: reaction beside the table's"};

  Feature<max_kernels> card{layout, "card: kernels fewer than the most"};
};
constexpr Declared fact;

int small_hand_level(Cards cards) {
  const int large = cards.size() - cards.with(1) - cards.with(2) - cards.with(3);
  return 27 * std::min(cards.with(1), 2) + 9 * std::min(cards.with(2), 2) + 3 * std::min(cards.with(3), 2) +
         std::min(large, 2);
}

class Features {
 public:
  static constexpr bool needs_mixed_moves = false;
  static const learn::Layout& layout() { return fact.layout; }

  explicit Features(const Rules& rules)
      : cards_(static_cast<double>(rules.cards.size())),
        points_a_card_(rules.whole_deck().points(rules.scoring) / cards_) {
    double mean = 0;
    for (const Traits& traits : rules.players) mean += traits.reaction.mean_ms / rules.player_count();
    for (int player = 0; const Traits& traits : rules.players)
      reaction_.items[player++] = level_of(traits.reaction.mean_ms - mean, -175, 50);
  }

  void describe_view(const View& view, learn::Observation& facts) {
    const Seat self = view.seat();
    const int seats = view.seating().size;
    stage_ = view.is_last_round() ? 0 : 1 + level_of(view.cards_left() / cards_, 0, 0.2);
    int lead = view.rivals().empty() ? 0 : std::numeric_limits<int>::max();
    for (const Seat rival : view.rivals()) {
      lead = std::min(lead, view.team_score(self) - view.team_score(rival));
      facts.add(fact.lead_over_rival(lead_level(view.team_score(self) - view.team_score(rival))));
    }
    int held = 0;
    for (const Flavor flavor : view.rules().all_flavors()) {
      held += view.row(self, flavor).size();
      facts.add(fact.row(flavor, small_hand_level(view.row(self, flavor))));
    }
    facts.add(fact.question(view.decision(), stage_), fact.seats(seats - 2),
              fact.lead(stage_, lead_level(lead)),
              fact.place((index(self) + seats - index(view.shaker())) % seats, view.burnt_left() > 0),
              fact.chances(reaction_[view.player()], view.row_size(self) - held));

    if (view.decision() == Decision::set) {
      most_ = view.sets().largest().size();
      facts.add(
          fact.lead_after_set(stage_, lead_level(lead + view.sets().largest().points(view.rules().scoring))));
    }
    if (view.decision() == Decision::victim) most_ = best_victims_score(view);
  }

  void describe_move(const View& view, const Move& move, learn::Observation& facts) const {
    if (const auto* set = std::get_if<TakeSet>(&move)) {
      facts.add(fact.set_size(most_ - set->cards.size(), stage_),
                fact.set_leaves(small_hand_level(view.usable() - set->cards)));
    } else if (const auto* rob = std::get_if<Rob>(&move)) {
      const Cards pile = view.pile(rob->victim);
      const int score = view.team_score(rob->victim);
      facts.add(fact.victim_rank(std::ceil((most_ - score) / points_a_card_), stage_),
                fact.victim_lead(lead_level(view.team_score(view.seat()) - score)),
                fact.victim_loot(
                    level_of(pile.points(view.rules().scoring) / points_a_card_ / pile.size(), 0.4, 0.15)),
                fact.victim_reaction(reaction_[view.seating().player[rob->victim]]));
    } else {
      facts.add(fact.card(view.pile(view.victim()).highest() - std::get<TakeCard>(move).kernels));
    }
  }

 private:
  [[nodiscard]] int lead_level(int points) const { return level_of(points / points_a_card_, -8.5, 1); }

  static int best_victims_score(const View& view) {
    int best = std::numeric_limits<int>::min();
    for (const Seat victim : view.victims()) best = std::max(best, view.team_score(victim));
    return best;
  }

  double cards_;
  double points_a_card_;
  ByPlayer<int> reaction_{};

  // Of the view last described.
  int stage_ = 0;
  int most_ = 0;  ///< The cards of the largest set, or the score of the best victim.
};

}  // namespace

void add_learned_players(Roster<Chef>& roster) { learn::add_learning<Chef, Features>(roster); }

}  // namespace popsim::chef
