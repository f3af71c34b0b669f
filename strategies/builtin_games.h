#pragma once

#include "sim/play/catalog.h"

namespace popsim {

/// The games that come with popsim, and their strategies.
[[nodiscard]] Catalog builtin_games();

}  // namespace popsim
