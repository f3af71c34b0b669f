#pragma once

#include "analysis/answer/answer.h"
#include "analysis/studies/words/result.h"

namespace popsim {

[[nodiscard]] Answer describe(const WordsResult& result);
[[nodiscard]] Schemas words_schemas();

}  // namespace popsim
