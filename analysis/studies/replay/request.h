#pragma once

#include "analysis/studies/common/request.h"

namespace popsim {

struct ReplayRequest : StudyRequest {
  std::uint64_t game = 0;  ///< From 0.
  std::optional<Value> variant{};

  static ReplayRequest read(OptionReader& options) {
    const auto game = options.count("game", 1, max_games, "which game to tell, counting from 1 (default 1)");
    return {{ExperimentRequest::read(options, {.has_precision = false})},
            static_cast<std::uint64_t>(game.value_or(1) - 1),
            options.text("variant", "NAME", "which variant's (default: the first)")};
  }
};

}  // namespace popsim
