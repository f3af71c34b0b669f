#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/advise/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const AdviseResult& result);

extern const Schema crib_sheet_schema;
[[nodiscard]] Schemas advise_schemas();
[[nodiscard]] std::vector<Table> advise_tables(const AdviseResult& result);

}  // namespace popsim
