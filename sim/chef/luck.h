#pragma once

#include <limits>
#include <span>

#include "sim/chance/borrowed.h"
#include "sim/chef/kernel/dealer.h"

namespace popsim::chef {

/// All that chance decides in one game: its lane of what the Dealer has. Tests stack the luck with a class of
/// the same shape.
class Luck {
 public:
  Luck(const Rules& rules, Chance chance)
      : rules_(rules), chance_(chance), decisions_(chance.random(Stream::decisions)) {
    const BatchChance batch(chance);
    lane_ = batch.lane_of(chance);
    dealer_->turn_to(rules, batch);
  }

  void shuffle(std::span<Card> order) const {
    if (!rules_.urn) {
      std::ranges::copy(rules_.cards, order.begin());
      return chance_.random(deck_stream).shuffle(order);
    }
    const Card* kinds = rules_.kinds.data();
    const std::uint8_t* kind = &dealer_->deck().front()[lane_];
#pragma GCC unroll 8
    for (std::size_t at = 0; at < order.size(); ++at) order[at] = kinds[kind[at * sizeof(Plane)]];
  }

  /// Shakes count from 1.
  void begin_shake(int number) {
    number_ = number;
    shake_ = &dealer_->shake(number);
  }

  [[nodiscard]] Action action() const { return static_cast<Action>(shake_->action[lane_]); }

  [[nodiscard]] Totals totals() const {
    Totals totals;
    rules_.all_flavors().for_each(
        [&](Flavor flavor) { totals = totals + Totals::of(flavor, shake_->totals[flavor][lane_]); });
    return totals;
  }

  [[nodiscard]] SetOf<Player> race_winners() const { return SetOf<Player>(shake_->race_winners[lane_]); }

  /// The winners when only these players race. If another was among the fastest, the times are drawn again
  /// until that is so again. So each racer wins as often as at a table without the others.
  [[nodiscard]] SetOf<Player> race_winners_among(SetOf<Player> racers) const {
    if ((race_winners() - racers).empty()) return race_winners();
    constexpr int most_tries = 100'000;  // A race that needs more is about that rare.
    const auto everyone = SetOf<Player>::first(rules_.player_count());
    Random random = chance_.random(rerun_stream, number_);
    ByPlayer<double> ms{};
    for (int tries = 0; tries < most_tries; ++tries) {
      for (const Player player : everyone) {
        const std::uint32_t normal = random.word();
        ms[player] = rules_.traits(player).reaction.draw(normal, random.word());
      }
      if (!(fastest_of(everyone, ms) - racers).empty()) break;
    }
    return fastest_of(racers, ms);
  }

  /// Seeds which of the dice make each shake's totals.
  [[nodiscard]] std::uint64_t dice_seed() const { return chance_.random(spare_stream).long_word(); }

  /// The rank of the card that a blind thief takes from a pile.
  [[nodiscard]] int blind_pick(int cards) const {
    return dealer_->chance().below(shake_->blind_pick, BatchShake::address_of_pick(number_), lane_, cards);
  }

  /// The same for a later card of one steal, under a house rule.
  [[nodiscard]] int further_blind_pick(int number, int cards) const {
    return scale_below(chance_.random(spare_stream, number_, number).word(), cards);
  }

  /// The totals as a player sees them, who may overlook a flavor.
  [[nodiscard]] Totals noticed(Totals totals, Player player) const {
    if (!rules_.who_misses.has(player)) return totals;
    for (const Flavor flavor : SetOf<Flavor>(shake_->overlooked[player][lane_])) totals.forget(flavor);
    return totals;
  }

  Random& decisions() {
    if (std::exchange(decisions_shake_, number_) != number_) decisions_.begin_step(number_);
    return decisions_;
  }

 private:
  [[nodiscard]] SetOf<Player> fastest_of(SetOf<Player> racers, const ByPlayer<double>& ms) const {
    double best = std::numeric_limits<double>::infinity();
    for (const Player player : racers) best = std::min(best, ms[player]);
    SetOf<Player> fastest;
    for (const Player player : racers) fastest.add_if(ms[player] <= best + rules_.tie_window_ms, player);
    return fastest;
  }

  const Rules& rules_;
  Chance chance_;
  int lane_;
  Borrowed<Dealer> dealer_;
  int number_ = 0;
  const BatchShake* shake_ = nullptr;
  Random decisions_;
  int decisions_shake_ = 0;
};

}  // namespace popsim::chef
