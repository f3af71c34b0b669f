#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/audit/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const AuditResult& result);

/// In the table's words, or else with the identifiers that the files have.
[[nodiscard]] std::string claim_text(const Claim& claim, std::span<const Trial> trials, bool in_words);

[[nodiscard]] Schemas audit_schemas();
[[nodiscard]] std::vector<Table> audit_tables(const AuditResult& result);

}  // namespace popsim
