#include "sim/chef/view.h"

namespace popsim::chef {

ByFlavor<Cards> View::draw_pile() const {
  ByFlavor<Cards> left{};
  for (const Card card : std::visit([](const auto* table) { return table->draw_pile.cards(); }, table_)) {
    left[flavor_of(card)] += Cards::of(kernels_of(card));
  }
  return left;
}

bool View::is_last_round() const {
  Tableau after = tableau_;
  if (after.emptied_in == 0 && cards_left() == 0) after.emptied_in = after.shakes;
  after.shaker = seating().left_of(after.shaker);
  return after.is_over();
}

MoveList<Move> View::moves() const {
  MoveList<Move> moves;
  if (decision() == Decision::set) {
    const MatchingSets all = sets();
    for (int rank = 0; rank < all.size() && !moves.full(); ++rank) moves.add(TakeSet{all[rank]});
  } else if (decision() == Decision::victim) {
    for (const Seat opponent : victims()) moves.add(Rob{opponent});
  } else {
    for (int kernels = 1; kernels <= max_kernels; ++kernels) {
      if (pile(victim()).with(kernels) > 0) moves.add(TakeCard{kernels});
    }
  }
  return moves;
}

Position View::imagine(Random& random) const {
  const ByFlavor<Cards> left = draw_pile();
  const auto reshuffle = [&](std::span<Card> order) {
    auto next = order.begin();
    for (const Flavor each : rules().all_flavors()) {
      for (int kernels = 1; kernels <= max_kernels; ++kernels)
        next = std::fill_n(next, left[each].with(kernels), card_of(each, kernels));
    }
    random.shuffle(order);
  };
  return std::visit(
      [&](const auto* real) {
        auto table = *real;
        table.draw_pile = {};  // so that not even the cards already drawn are left in it
        table.draw_pile.stack(cards_left(), reshuffle);
        return Position(table);
      },
      table_);
}

}  // namespace popsim::chef
