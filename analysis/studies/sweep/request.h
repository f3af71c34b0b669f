#pragma once

#include "analysis/studies/common/request.h"

namespace popsim {

struct SweepRequest : StudyRequest {
  std::optional<std::int64_t> sample{};  ///< It is not recorded, since a sweep's record lists its variants.
  Value::List shown{};

  static SweepRequest read(OptionReader& options) {
    return {StudyRequest::read(options),
            options.count("sample", 2, max_variants,
                          "play N combinations that spread evenly over the grid, not all of them"),
            read_shown(options)};
  }
};

}  // namespace popsim
