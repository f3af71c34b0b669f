#include "analysis/studies/common/real_games.h"

#include <fmt/core.h>

namespace popsim {
namespace {

/// The rung that a game notes for a player, by its number or by its settings.
std::optional<int> noted_rung(const Ladder& ladder, const RealGame& game, Player player, int expected) {
  const Value::Map& noted = game.handicaps[player];
  if (game.rungs[player] || noted.empty()) return game.rungs[player];
  const auto agrees = [&](const Value::Map& rung) {
    return std::ranges::all_of(noted, [&](const auto& entry) {
      return !rung.contains(entry.first) || rung.at(entry.first) == entry.second;
    });
  };
  if (agrees(ladder.rungs[expected])) return expected;
  const auto found = std::ranges::find_if(ladder.rungs, agrees);
  return found == ladder.rungs.end() ? expected : static_cast<int>(found - ladder.rungs.begin());
}

}  // namespace

RungByPlayer follow_ladder(const Ladder& ladder, ScoreSheet& sheet, const RunSettings& run) {
  RungByPlayer positions = ladder.start;
  bool infers_rungs = false;
  for (RealGame& game : sheet.games) {
    for (const Player player : game.players) {
      const std::optional<int> noted = noted_rung(ladder, game, player, positions[player]);
      infers_rungs |= !noted;
      const int rung = noted.value_or(positions[player]);
      if (rung > ladder.last_rung()) {
        throw InputError(fmt::format(
            "{}: {} is on rung {}, but the ladder ends at {}; correct it, or give the ladder that was played",
            game.place, run.players[index(player)].name, rung, ladder.last_rung()));
      }
      for (const Player member : with_teammates(SetOf<Player>(player), run)) positions[member] = rung;
      game.rungs[player] = rung;
      game.handicaps[player].insert(ladder.rungs[rung].begin(), ladder.rungs[rung].end());
    }
    ladder.move_after(positions, game.players, game.winners, run);
  }
  if (infers_rungs)
    sheet.report += " Where the sheet gives no rung, it follows from the games above, oldest first.";
  if (infers_rungs && sheet.lacks_games) {
    throw InputError(
        sheet.report +
        " But the games that were skipped moved the ladder too; complete them, or add a column such as \"" +
        run.players.front().name + " rung\" for each player");
  }
  return positions;
}

}  // namespace popsim
