#pragma once

#include "sim/base/hint.h"

namespace popsim::cli {

/// A hint in terms of flags: a clause for the way out of a refusal, and a sentence for a note.
[[nodiscard]] std::string advice_for(Hint hint);

}  // namespace popsim::cli
