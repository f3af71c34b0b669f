#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/play/sides.h"

namespace popsim {

/// A score sheet as the user gives it, with the answers to what it leaves open.
struct SheetRequest {
  std::optional<Value> path{};
  std::optional<Value> title{};  ///< What an export with many titles calls this game.
  Value::List aliases{};         ///< Each NAME=PLAYER, NAME=guest or NAME=none.
  std::optional<Value> zeros{};  ///< "score" or "absent".
};

struct ScoredGame {
  SetOf<Player> players;
  ByPlayer<int> scores{};
  SetOf<Player> winners{};  ///< Those of the one side that won. After a tie it is empty.
  bool has_scores = true;   ///< If not, only the winner is known.
};

/// A game on a sheet.
struct RealGame : ScoredGame {
  std::string place{};
  // What the sheet notes of each player's handicaps.
  ByPlayer<std::optional<int>> rungs{};
  ByPlayer<Value::Map> handicaps{};  ///< By the name of the setting.
};

/// For each player, the sum of the team's scores. One who plays alone is a team of one.
[[nodiscard]] ByPlayer<int> team_scores(const ScoredGame& game, const RunSettings& run);

/// What a sheet's reader must ask of the model.
struct SheetQuestions {
  std::function<bool()> is_zero_a_usual_score;
  std::function<bool(SetOf<Player>)> can_play;
  std::vector<std::string> handicaps{};  ///< The names of the settings that a game may give each player.
};

/// The real games of an experiment's players.
struct ScoreSheet {
  std::vector<RealGame> games;   ///< At least one.
  bool has_team_scores = false;  ///< Whether each player's score is the whole team's.
  bool lacks_games = false;      ///< Whether a game that was played had to be skipped.
  std::string path;              ///< Absolute.
  std::string digest;
  std::string report;  ///< What was used, and what was skipped and why.
  std::vector<std::string> warnings;

  /// The players whose side has the highest score.
  [[nodiscard]] SetOf<Player> leaders_in(const ScoredGame& game, const RunSettings& run) const;

  /// Throws InputError.
  static ScoreSheet load(const SheetRequest& request, const RunSettings& run, const SheetQuestions& model,
                         const InputFiles& files = {});
};

}  // namespace popsim
