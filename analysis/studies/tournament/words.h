#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/tournament/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const TournamentResult& result);
[[nodiscard]] std::vector<Table> tables_of(const TournamentResult& result);
[[nodiscard]] Schemas tournament_schemas();

}  // namespace popsim
