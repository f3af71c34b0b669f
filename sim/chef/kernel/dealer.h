#pragma once

// The luck of a batch of games, made in vector lanes. It doesn't depend on how the games are played, so the
// kernel and the scalar engines read the same planes.

#include "sim/chef/rules.h"

namespace popsim::chef {

inline constexpr Stream deck_stream{2};
inline constexpr Stream shake_stream{3};
inline constexpr Stream miss_stream{4};
inline constexpr Stream spare_stream{5};
inline constexpr Stream rerun_stream{6};

/// All that one shake may call for, in each game of a batch. No part depends on another.
struct BatchShake {
  Plane action;
  Plane race_winners;  ///< A bit for each player.
  Draw blind_pick;
  ByFlavor<Plane> totals;      ///< Unset beyond the deck's flavors.
  ByPlayer<Plane> overlooked;  ///< A bit for each flavor. Unset for a player who never misses.

  /// Shakes count from 1. They are rolled four at a time, as one step, in which each kind of draw has four
  /// slots.
  static constexpr int per_step = 4;
  static constexpr int step_of(int number) { return (number - 1) / per_step; }
  static constexpr int place_in_step(int number) { return (number - 1) % per_step; }
  static constexpr Address address_of_pick(int number) {
    return {shake_stream, step_of(number), place_in_step(number)};
  }
};

using BatchShakes = std::array<BatchShake, BatchShake::per_step>;

void roll_shakes(const Rules& rules, const BatchChance& chance, int step, BatchShakes& shakes);

/// Keeps what has been dealt of one batch, for its games to be played one at a time.
class Dealer {
 public:
  /// Forgets what it holds, unless that is this very batch. The rules must outlast the calls below.
  void turn_to(const Rules& rules, const BatchChance& chance) {
    rules_ = &rules;
    if (rules.serial == serial_ && chance == chance_) return;
    serial_ = rules.serial;
    chance_ = chance;
    has_shuffled_ = false;
    steps_.fill(-1);
  }

  [[nodiscard]] const BatchChance& chance() const { return chance_; }

  /// For a deck that has an urn: each place's card, as a position in Rules::kinds.
  std::span<const Plane> deck() {
    const auto order = std::span(deck_).first(rules_->cards.size());
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): callers ask only for a deck that has an urn.
    if (!std::exchange(has_shuffled_, true)) rules_->urn->draw_all(chance_, deck_stream, order);
    return order;
  }

  const BatchShake& shake(int number) {
    const int step = BatchShake::step_of(number);
    const std::size_t slot = static_cast<std::size_t>(step) % steps_kept;
    if (std::exchange(steps_[slot], step) != step) [[unlikely]]
      roll_shakes(*rules_, chance_, step, shakes_[slot]);
    return shakes_[slot][BatchShake::place_in_step(number)];
  }

 private:
  /// Games that last longer are slower, since each rolls its shakes again.
  static constexpr std::size_t steps_kept = 32;

  std::array<Plane, Urn::most_cards> deck_;
  std::array<BatchShakes, steps_kept> shakes_;
  std::array<int, steps_kept> steps_{};
  const Rules* rules_ = nullptr;
  std::uint64_t serial_ = 0;
  BatchChance chance_{0, 0};
  bool has_shuffled_ = false;
};

}  // namespace popsim::chef
