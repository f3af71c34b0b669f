#pragma once

#include "analysis/studies/common/studies.h"

namespace popsim {

/// The search for the handicaps that even a table, and that meet any other goals.
[[nodiscard]] std::unique_ptr<ConcludingStudy> even_table_study(Experiment start, std::vector<Goal> goals);

}  // namespace popsim
