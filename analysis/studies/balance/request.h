#pragma once

#include "analysis/studies/common/request.h"

namespace popsim {

struct BalanceRequest : StudyRequest {
  std::vector<Goal> goals{};
  std::optional<std::int64_t> sample{};

  static BalanceRequest read(OptionReader& options) {
    options.outdates("goal", "require");
    options.outdates("require", "goal");
    // The record of a search holds only where it starts, so it needs the axes too.
    return {
        StudyRequest::read(options, {.games = "games for a candidate (default 1M, and 100k without `vary`)",
                                     .axes_recorded = Recorded::yes}),
        options.parsed("goal", "GOAL",
                       "fair, METRIC=x (as near as can be), METRIC=max or min, METRIC=a..b, 'METRIC<=x' or "
                       "'METRIC>=x'",
                       Goal::parse, Recorded::yes),
        options.count("sample", 1, max_variants,
                      "search N combinations that spread evenly over the grid, not all of them",
                      Recorded::yes)};
  }
};

}  // namespace popsim
