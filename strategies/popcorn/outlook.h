#pragma once

// The rough sums that a sharp player does at the table.

#include <array>

#include "sim/popcorn/view.h"

namespace popsim::popcorn {

/// What each player is likely to know, over all the movies in play.
class Prospects {
 public:
  explicit Prospects(const Rules& rules);

  /// The chance that a player knows a title after these clues.
  [[nodiscard]] float knows(Player player, Clues read) const { return knows_[player][read.bits()]; }

  /// The chance that one who didn't know after `read` knows after one more clue.
  [[nodiscard]] float learns(Player player, Clues read, Clue clue) const {
    return learns_[player][read.bits()][clue];
  }

  /// How much more of a burden a tile is to a player than the average tile, in tiles.
  [[nodiscard]] float burden(Player player, Clue tile) const { return burden_[player][tile]; }

 private:
  ByPlayer<std::array<float, 1U << clue_count>> knows_{};
  ByPlayer<std::array<ByClue<float>, 1U << clue_count>> learns_{};
  ByPlayer<ByClue<float>> burden_{};
};

/// What each seat's next tile is worth to the viewer, as a share of the viewer's chance of winning:
/// a gain if it is the viewer's own, and else a loss.
[[nodiscard]] inline BySeat<float> stakes(const View& view) {
  // In games among equals, each round won about doubles a player's odds, and of the tiles in a round
  // the last counts most.
  static constexpr std::array<float, 4> weight_by_rounds_to_go = {0, 4.8F, 2.2F, 1};
  static constexpr std::array<float, 5> step_by_tiles_left = {0, 0.6F, 0.33F, 0.2F, 0.13F};

  BySeat<float> weight{};
  BySeat<float> step{};
  float total = 0;
  for (const Seat seat : view.seating().seats()) {
    const int rounds_to_go = std::min(view.rules().rounds_to_win() - view.rounds_won(seat), 3);
    step[seat] =
        step_by_tiles_left[std::min(view.face_up(seat).size(), 4)] * (rounds_to_go == 1 ? 2.0F : 1.0F);
    weight[seat] = weight_by_rounds_to_go[rounds_to_go] * (1 + step[seat]);
    total += weight[seat];
  }
  weight[view.seat()] = total - weight[view.seat()];
  const float share = 1 / total;
  for (const Seat seat : view.seating().seats()) weight[seat] *= step[seat] * share;
  return weight;
}

}  // namespace popsim::popcorn
