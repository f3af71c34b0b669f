#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/learn/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const LearnResult& result);
/// For a run that was interrupted.
[[nodiscard]] Answer describe(const Course& course);

extern const Schema curve_schema;
extern const Schema habits_schema;
[[nodiscard]] Schemas learn_schemas();
[[nodiscard]] Table curve_table(const Course& course);
[[nodiscard]] std::vector<Table> learn_tables(const LearnResult& result);

/// Its move, for a table or a chart.
[[nodiscard]] std::string label_of(const Habit& habit);

}  // namespace popsim
