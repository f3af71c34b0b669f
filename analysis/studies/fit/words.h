#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/fit/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const FitResult& result);
[[nodiscard]] std::vector<Table> tables_of(const FitResult& result);
[[nodiscard]] Schemas fit_schemas();

}  // namespace popsim
