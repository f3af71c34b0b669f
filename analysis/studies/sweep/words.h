#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/sweep/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const SweepResult& result);
[[nodiscard]] std::vector<Table> tables_of(const SweepResult& result);
[[nodiscard]] Schemas sweep_schemas();

/// A level's value, or its range, as "3 to 5".
[[nodiscard]] Cell label_cell(const SweepLevels& levels, std::size_t level);
/// A level's value, or the middle of its range.
[[nodiscard]] Cell middle_cell(const SweepLevels& levels, std::size_t level);

}  // namespace popsim
