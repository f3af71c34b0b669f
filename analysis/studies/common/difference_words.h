#pragma once

#include "analysis/answer/table.h"
#include "analysis/studies/common/difference.h"

namespace popsim {

extern const Schema differences_schema;

[[nodiscard]] Row difference_row(const Trial& trial, const Trial& baseline, const Difference& difference);

/// What "about the same" means.
[[nodiscard]] std::string tolerances_in_words(const Tolerances& tolerances);

}  // namespace popsim
