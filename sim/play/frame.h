// What lies on the table at one moment of a replay, in terms that a front end can draw for any game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/base/seats.h"

namespace popsim {

struct Piece {
  enum class Shape : std::uint8_t { card, tile, die, chip };

  Shape shape = Shape::card;
  std::string text{};
  std::optional<int> suit{};  ///< From 0. Pieces of one suit have one color.
  int count = 1;              ///< Of a stack.
  bool is_face_down = false;

  static Piece stack(Shape shape, int count) {
    return {.shape = shape, .count = count, .is_face_down = true};
  }
};

struct Zone {
  std::optional<Seat> owner;  ///< None for the middle of the table.
  std::string label;
  std::vector<Piece> pieces;
};

struct Frame {
  std::size_t lines_told = 0;
  BySeat<int> scores{};
  std::vector<Zone> zones{};
};

}  // namespace popsim
