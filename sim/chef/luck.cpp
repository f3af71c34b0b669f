#include "sim/chef/luck.h"

#include "sim/chance/shuffle.h"

namespace popsim::chef {

void Luck::shuffle_cards(const Rules& rules, Chance chance, std::span<Card> order) {
  std::ranges::copy(rules.cards, order.begin());
  shuffle_deck(chance, deck_stream, order.size(),
               [&](std::size_t place, std::size_t other) { std::swap(order[place], order[other]); });
}

}  // namespace popsim::chef
