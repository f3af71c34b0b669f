#pragma once

#include "analysis/studies/common/request.h"

namespace popsim {

struct WordsRequest : StudyRequest {
  std::vector<std::string> list_and_words{};

  static WordsRequest read(OptionReader& options) {
    return {{ExperimentRequest::read(options, {.games = "matches to play on each word (default 1000)",
                                               .usual_games = 1000,
                                               .has_precision = false,
                                               .has_axes = false})},
            options.operands("FILE_AND_WORDS")};
  }
};

}  // namespace popsim
