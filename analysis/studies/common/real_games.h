// The games that people really played, as fit and ladder both take them.
#pragma once

#include "analysis/experiment/ladder.h"
#include "analysis/experiment/options.h"
#include "analysis/sheets/sheet.h"

namespace popsim {

[[nodiscard]] inline SheetRequest read_sheet_options(OptionReader& options) {
  return {
      .path = options.text("scores", "FILE", "the real games: a CSV file, or the JSON that BG Stats exports",
                           Recorded::yes),
      .title = options.text("title", "NAME",
                            "what the sheet calls this game, if it has several and that is unclear",
                            Recorded::yes),
      .aliases =
          options.texts("name", "NAME=WHO", "what a name on the sheet stands for: a player, guest or none",
                        Recorded::added_to),
      .zeros = options.text("zero", "score|absent", "what a 0 on the sheet means", Recorded::yes)};
}

[[nodiscard]] inline std::optional<Value> read_ladder_option(OptionReader& options) {
  return options.text("ladder", "FILE", "the ladder.toml that the games were played on", Recorded::yes);
}

/// Fills in each game's rungs and handicaps, and returns where everyone stands after the last. What a game
/// has of them already holds, and the rest follows from the games before it. Throws InputError.
RungByPlayer follow_ladder(const Ladder& ladder, ScoreSheet& sheet, const RunSettings& run);

}  // namespace popsim
