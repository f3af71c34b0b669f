#include "sim/chef/view.h"

#include "sim/chef/decisions.h"

namespace popsim::chef {

ByFlavor<Cards> View::draw_pile() const {
  ByFlavor<Cards> left{};
  for (const Card card : std::visit([](const auto* state) { return state->draw_pile.cards(); }, state_)) {
    left[flavor_of(card)] += Cards::of(kernels_of(card));
  }
  return left;
}

bool View::is_last_round() const {
  Tableau after = tableau_;
  if (tableau_.phase >= Phase::end) return true;
  if (tableau_.phase < Phase::actor && !tableau_.rulings.dice_are_fresh) return false;
  if (decision() == Decision::victim || decision() == Decision::card) {
    // The steal is still to come. It takes time, and any opponent may lose a card by it.
    ++after.steals;
    const int most = Cards::of(max_kernels).points(rules().scoring);
    for (const Seat opponent : victims()) after.score[opponent] -= most;
  }
  after.end_round(cards_left());
  return after.is_over();
}

MoveList<Move> View::moves() const { return Decisions::moves(*this); }
std::span<const std::string_view> View::decisions() { return Decisions::names; }
void View::write(const Move& move, Sink& sink) const { Decisions::write(*this, move, sink); }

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
        auto state = *real;
        state.pending = pending_;
        state.draw_pile = {};  // so that not even the cards already drawn are left in it
        state.draw_pile.stack(cards_left(), reshuffle);
        return Position(state);
      },
      state_);
}

}  // namespace popsim::chef
