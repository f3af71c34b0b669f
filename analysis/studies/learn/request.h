#pragma once

#include "analysis/studies/common/request.h"

namespace popsim {

struct LearnRequest : StudyRequest {
  bool learns_against = false;  ///< Whether self-play is followed by games against the players' strategies.

  static LearnRequest read(OptionReader& options) {
    ExperimentOptions offered{.games = "games to learn from (default: about a minute's worth on two cores)",
                              .has_precision = false};
    const auto field =
        options.text("against", "STRATEGY", "after self-play, go on learning against this strategy");
    if (field) offered.changes = {{{"players", "all", "strategy"}, *field}};
    // A record has that strategy among its settings, so it says only that there was one.
    const bool was_against = options.recall("against") == Value::List{true};
    return {{ExperimentRequest::read(options, offered)}, field || was_against};
  }
};

}  // namespace popsim
