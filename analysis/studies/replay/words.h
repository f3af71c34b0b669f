#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/replay/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const ReplayResult& result);

}  // namespace popsim
