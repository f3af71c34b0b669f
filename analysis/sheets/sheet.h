#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/play/game.h"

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
  std::string place{};  ///< In the sheet.
};

/// What a sheet's reader must ask of the model.
struct SheetQuestions {
  std::function<bool()> is_zero_a_usual_score;
  std::function<bool(SetOf<Player>)> can_play;
};

/// The real games of an experiment's players.
struct ScoreSheet {
  std::vector<ScoredGame> games;  ///< At least one.
  bool has_team_scores = false;   ///< Whether each player's score is the whole team's.
  std::string path;               ///< Absolute.
  std::string digest;
  std::string report;  ///< What was used, and what was skipped and why.
  std::vector<std::string> warnings;

  /// Throws InputError.
  static ScoreSheet load(const SheetRequest& request, const RunSettings& run, const SheetQuestions& model,
                         const InputFiles& files = {});
};

}  // namespace popsim
