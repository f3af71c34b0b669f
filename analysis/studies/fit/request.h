#pragma once

#include "analysis/sheets/sheet.h"
#include "analysis/studies/common/request.h"

namespace popsim {

struct FitRequest : StudyRequest {
  SheetRequest sheet{};
  Value::List freed{};  ///< Settings to fit besides the traits, each as KEY or KEY=LOW..HIGH.
  std::optional<std::int64_t> sample{};

  static FitRequest read(OptionReader& options) {
    return {
        {ExperimentRequest::read(
            options,
            {.games = "games for the forecast (default 1M)", .has_precision = false, .has_axes = false})},
        {.path = options.text("scores", "FILE",
                              "the real games: a CSV file, or the JSON that BG Stats exports", Recorded::yes),
         .title = options.text("title", "NAME",
                               "what the sheet calls this game, if it has several and that is unclear",
                               Recorded::yes),
         .aliases =
             options.texts("name", "NAME=WHO", "what a name on the sheet stands for: a player, guest or none",
                           Recorded::added_to),
         .zeros = options.text("zero", "score|absent", "what a 0 on the sheet means", Recorded::yes)},
        options.texts("free", "KEY[=LOW..HIGH]",
                      "fit this assumed setting too, or give a trait another range", Recorded::added_to),
        options.count("sample", 400, max_variants,
                      "sets of traits to try (default 1000 to 4000, by the players and the lineups)",
                      Recorded::yes)};
  }
};

}  // namespace popsim
