#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/common/study.h"

namespace popsim {

/// Lists a study's variants, and estimates from a few of their games how long it would take.
[[nodiscard]] Answer dry_run(const Study& study, const RunnerOptions& options);

}  // namespace popsim
