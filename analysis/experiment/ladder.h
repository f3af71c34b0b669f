// Handicaps that correct themselves after each game, as in golf or Go.
#pragma once

#include <string>
#include <vector>

#include "analysis/experiment/variant.h"
#include "sim/play/sides.h"

namespace popsim {

/// The rung that each player is on. Teammates share one.
using RungByPlayer = ByPlayer<int>;

struct Ladder {
  static constexpr int format = 1;
  static constexpr int season = 12;  ///< The games on a lid's grid, over which a ladder is judged.

  std::vector<Value::Map> rungs;  ///< Each a player's settings, the hardest first.
  int step = 1;
  RungByPlayer start{};

  /// Reads the file that an option names, for the players of `variant`, and adds it to the variant's inputs.
  /// Throws InputError.
  static Ladder load(const Value& path, Variant& variant, std::vector<std::string>& warnings);
  /// Its file.
  [[nodiscard]] std::string text(const RunSettings& run) const;

  [[nodiscard]] int last_rung() const { return static_cast<int>(rungs.size()) - 1; }

  /// The winners move `step` rungs toward 0, and the losers move away from it by what is left of that step.
  void move(RungByPlayer& positions, SetOf<Player> winners, SetOf<Player> losers) const;
  /// The same for a game of these players. A team moves if any of it played. Unless one side won, no one
  /// moves.
  void move_after(RungByPlayer& positions, SetOf<Player> players, SetOf<Player> winners,
                  const RunSettings& run) const;

  /// The changes that put these players of `run` on their rungs. Each key has the player's name.
  [[nodiscard]] std::vector<Assignment> changes_for(const RungByPlayer& positions, SetOf<Player> players,
                                                    const RunSettings& run) const;
  /// Both throw InputError if that can't be played.
  [[nodiscard]] Variant at(const RungByPlayer& positions, const Variant& variant) const;
  [[nodiscard]] Variant with_everyone_on(int rung, const Variant& variant) const;
};

}  // namespace popsim
