#pragma once

#include <span>

#include "sim/chance/ars.h"
#include "sim/chance/chance.h"
#include "sim/lanes/instruction_sets.h"

namespace popsim {

/// Which of a game's random numbers is meant.
struct Address {
  Stream stream{};
  int step = 0;
  int slot = 0;   ///< Numbers the draws of one step, below 2¹⁵.
  int layer = 0;  ///< Samplers find further bits for a draw in its later layers.

  [[nodiscard]] constexpr Address plus_slots(int slots) const { return {stream, step, slot + slots, layer}; }
  [[nodiscard]] constexpr Address plus_layers(int layers) const {
    return {stream, step, slot, layer + layers};
  }
};

/// The top 16 bits of a random word for each game of a batch. They nearly always settle what is drawn, so a
/// sampler makes the other 16, from the next layer, only when they matter. Each draw serves one sampler.
using Draw = ShortPlane;

/// The luck of a batch of games. The seed is the key of ARS, and its counter is
///
///     [ game / 16, 56 bits : stream, 8 bits | plane, 16 bits : layer, 16 bits : step, 32 bits ]
///
/// so neighboring games share a block of the generator, whose bytes are already in the order of the lanes.
class BatchChance {
 public:
  /// Of the batch that has this game, with the instruction set in use.
  BatchChance(std::uint64_t seed, std::uint64_t game)
      : seed_(seed), games_(batch_games_in_use()), first_game_(game & ~(games_ - 1)) {}
  explicit BatchChance(const Chance& chance) : BatchChance(chance.seed(), chance.game()) {}

  [[nodiscard]] int lane_of(const Chance& chance) const {
    return static_cast<int>(chance.game() - first_game_);
  }

  /// The draws of consecutive slots. Many at once cost less each.
  void fill(std::span<Draw> draws, Address first) const {
    const auto field = [](int value, unsigned shift) { return static_cast<std::uint64_t>(value) << shift; };
    ars_planes(draws,
               {first_game_ / 16 | field(static_cast<int>(first.stream), 56),
                field(2 * first.slot, 0) | field(first.layer, 16) | field(first.step, 32)},
               {seed_, 0});
  }
  [[nodiscard]] Draw draw(Address address) const {
    Draw made;
    fill({&made, 1}, address);
    return made;
  }

  /// One game's number below `count`, as scale_below gives it. `top` is the draw at that address.
  [[nodiscard]] int below(const Draw& top, Address address, int lane, int count) const {
    const std::uint32_t word = top.of_lane(lane) << 16U;
    const int least = scale_below(word, count);
    if (least == scale_below(word | 0xFFFFU, count)) [[likely]]
      return least;
    return scale_below(word | draw(address.plus_layers(1)).of_lane(lane), count);
  }

  /// The Philox streams of one of its games.
  [[nodiscard]] constexpr Chance of_lane(int lane) const { return {seed_, first_game_ + lane}; }

  bool operator==(const BatchChance&) const = default;

 private:
  std::uint64_t seed_;
  std::uint64_t games_;
  std::uint64_t first_game_;
};

}  // namespace popsim
