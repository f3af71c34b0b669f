// Who plays with whom, among the players of a run.
#pragma once

#include "sim/play/game.h"

namespace popsim {

[[nodiscard]] inline SetOf<Player> everyone_in(const RunSettings& run) {
  return SetOf<Player>::first(run.player_count());
}

/// These players and their teammates.
[[nodiscard]] inline SetOf<Player> with_teammates(SetOf<Player> players, const RunSettings& run) {
  SetOf<Player> all = players;
  for (const Player player : players) {
    const std::string& team = run.players[index(player)].team;
    for (const Player other : everyone_in(run))
      all.add_if(!team.empty() && run.players[index(other)].team == team, other);
  }
  return all;
}

/// The first of each team among these players. One who plays alone is a team of one.
[[nodiscard]] inline SetOf<Player> one_of_each_team(SetOf<Player> players, const RunSettings& run) {
  SetOf<Player> firsts;
  for (const Player player : players)
    firsts.add((with_teammates(SetOf<Player>(player), run) & players).front());
  return firsts;
}

}  // namespace popsim
