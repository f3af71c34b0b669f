#pragma once

#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/request.h"

namespace popsim {

/// What it takes to set variants against a baseline.
struct ComparisonRequest : StudyRequest {
  std::optional<Value> baseline{};
  std::vector<Tolerance> tolerances{};

  static ComparisonRequest read(OptionReader& options) {
    options.outdates("vary", "baseline");  // More axes give the variants other names.
    return {StudyRequest::read(options),
            options.text("baseline", "NAME",
                         "the variant that the others are set against (default: the first)", Recorded::yes),
            options.parsed("tolerance", "X|METRIC=X",
                           "a negligible difference (default 0.005: half a percentage point of a rate, 0.5% "
                           "of other figures)",
                           Tolerance::parse, Recorded::yes)};
  }
};

}  // namespace popsim
