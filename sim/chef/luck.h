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

  Luck(const Rules& rules, Chance chance)
      : rules_(rules), chance_(chance), decisions_(chance.random(Stream::decisions)) {}

  void shuffle(std::span<Card> order) const { shuffle_cards(rules_, chance_, order); }

  /// Shakes count from 1.
  void begin_shake(int shake) {
    if (static_cast<unsigned>(shake - first_ahead_) >= batch_size) [[unlikely]] {
      first_ahead_ = shake;
      chance_.fill_with_steps(ahead_, shake_stream, shake);
    }
    shake_ = shake;
    words_ = &ahead_[std::size_t{4} * (shake - first_ahead_)];
  }

  [[nodiscard]] Action action() const {
    return rules_.action_die[(words_[action_word] * rules_.action_die.size()) >> 32U];
  }

  [[nodiscard]] Totals totals() const {
    if (const DiceTable* table = rules_.dice_table.get()) [[likely]]
      return table->lottery.draw(words_[totals_word]);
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

  Random& decisions() {
    if (std::exchange(decisions_shake_, shake_) != shake_) decisions_.begin_step(shake_);
    return decisions_;
  }

 private:
  static void shuffle_cards(const Rules& rules, Chance chance, std::span<Card> order);

  const Rules& rules_;
  Chance chance_;
  int shake_ = 0;
  int first_ahead_ = -batch_size;
  Batch ahead_;  ///< The words of the shakes from that one on. Unset before the first.
  const std::uint32_t* words_ = nullptr;  ///< This shake's four.
  Random decisions_;
  int decisions_shake_ = 0;
};

}  // namespace popsim::chef
