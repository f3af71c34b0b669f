#pragma once

#include "analysis/studies/common/comparison_request.h"

namespace popsim {

struct CompareRequest : ComparisonRequest {
  bool measures_skill = false;
  bool adapts = false;        ///< Whether players are first learned under each variant.
  std::optional<Value> by{};  ///< The varied setting within each of whose values to compare.
  Value::List shown{};

  static CompareRequest read(OptionReader& options) {
    CompareRequest request{
        ComparisonRequest::read(options),
        options.toggle("skill", "also measure what the strongest strategy gains among ordinary players",
                       Recorded::yes),
        options.toggle("adapt",
                       "first learn each variant from `games` games, and compare tables of learned players",
                       Recorded::yes),
        options.text("by", "KEY", "compare within each value of this varied setting", Recorded::yes),
        read_shown(options)};
    read_until_decided(options, request);
    return request;
  }
};

}  // namespace popsim
