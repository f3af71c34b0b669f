#pragma once

#include <span>

#include "sim/chef/rules.h"

namespace popsim::chef {

/// All that chance decides in one game. Tests stack the luck with a class of the same shape.
class Luck {
 public:
  static constexpr Stream deck_stream{2};
  static constexpr Stream shake_stream{3};
  static constexpr Stream dice_stream{4};
  static constexpr Stream miss_stream{5};

  /// What each of a shake's four words decides.
  static constexpr int action_word = 0;
  static constexpr int totals_word = 1;
  static constexpr int race_word = 2;
  static constexpr int steal_word = 3;

  /// Up to this many cards, one word places two of them and is still right to 1e-6.
  static constexpr int paired_cards = 128;

  Luck(const Rules& rules, Chance chance)
      : rules_(rules), chance_(chance), decisions_(chance.random(Stream::decisions)) {}

  /// Fisher and Yates' shuffle, inside out: each card in turn takes a random place among those so far.
  void shuffle(std::span<Card> order) const {
    const Card* deck = rules_.cards.data();
    const int size = static_cast<int>(order.size());
    const auto place = [&](int at, std::uint32_t word) {
      const int other = scale_below(word, at + 1);
      order[at] = deck[at];
      std::swap(order[at], order[other]);
    };
    std::array<Words, paired_cards / 8> words;
    const int paired = std::min(size, paired_cards);
    for (int part = 0; 8 * part < paired; ++part) words[part] = chance_.words(deck_stream, 0, part);
    for (int at = 0; at < paired; at += 2) {
      const std::uint32_t word = words[at / 8][at / 2 % 4];
      place(at, word);
      if (at + 1 < paired) place(at + 1, word * (at + 1));  // the part of the word that the first left unused
    }
    Random rest = chance_.random(deck_stream, 1);
    for (int at = paired; at < size; ++at) place(at, rest.word());
  }

  /// Shakes count from 1.
  void begin_shake(int shake) {
    shake_ = shake;
    words_ = chance_.words(shake_stream, shake);
    decisions_ = chance_.random(Stream::decisions, shake);
  }

  [[nodiscard]] Action action() const {
    return rules_.action_die[scale_below(words_[action_word], static_cast<int>(rules_.action_die.size()))];
  }

  [[nodiscard]] Totals totals() const {
    if (const DiceTable* table = rules_.dice_table.get())
      return table->totals[table->alias.draw(words_[totals_word])];
    Random random = chance_.random(dice_stream, shake_);
    Totals totals;
    for (const Die& die : rules_.dice) totals = totals + random.pick(die);
    return totals;
  }

  [[nodiscard]] SetOf<Player> race_winners() const {
    return SetOf<Player>(rules_.race->alias.draw(words_[race_word]));
  }

  /// The rank of the card that a blind thief takes from a pile.
  [[nodiscard]] int blind_pick(int cards) const { return scale_below(words_[steal_word], cards); }

  /// The totals as a player sees them, who may overlook a flavor.
  [[nodiscard]] Totals noticed(Totals totals, Player player) const {
    if (rules_.misses[player].is_zero()) return totals;
    Random random = chance_.random(miss_stream, shake_, 2 * index(player));
    for (const Flavor flavor : rules_.all_flavors()) {
      if (random.happens(rules_.misses[player])) totals.forget(flavor);
    }
    return totals;
  }

  Random& decisions() { return decisions_; }

 private:
  const Rules& rules_;
  Chance chance_;
  int shake_ = 0;
  Words words_{};
  Random decisions_;
};

}  // namespace popsim::chef
