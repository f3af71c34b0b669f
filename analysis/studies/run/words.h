#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/run/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const RunResult& result);

}  // namespace popsim
