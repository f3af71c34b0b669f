#pragma once

#include "analysis/studies/common/comparison_request.h"

namespace popsim {

struct AuditRequest : ComparisonRequest {
  std::optional<std::int64_t> sample{};

  static AuditRequest read(OptionReader& options) {
    return {ComparisonRequest::read(options),
            options.count("sample", 0, max_variants,
                          "scenarios in which all assumptions move at once (default 20)", Recorded::yes)};
  }
};

}  // namespace popsim
