#include "cli/program.h"
#include "strategies/builtin_games.h"

namespace popsim::cli {

Catalog builtin_catalog() { return builtin_games(); }

}  // namespace popsim::cli
