#include "sim/chef/luck.h"

#include "sim/chance/shuffle.h"

namespace popsim::chef {

void Luck::shuffle_cards(const Rules& rules, Chance chance, std::span<Card> order) {
  std::ranges::copy(rules.cards, order.begin());
  shuffle_deck(chance, deck_stream, order.size(),
               [cards = order.data()](std::size_t place, std::size_t other) {
                 std::swap(cards[place], cards[other]);
               });
}

}  // namespace popsim::chef
