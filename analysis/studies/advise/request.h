#pragma once

#include "analysis/studies/common/request.h"

namespace popsim {

struct AdviseRequest : StudyRequest {
  static AdviseRequest read(OptionReader& options) {
    return {StudyRequest::read(options, {.games = "games to study (default 100k)", .usual_games = 100'000})};
  }
};

}  // namespace popsim
