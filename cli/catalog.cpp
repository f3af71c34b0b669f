#include "cli/program.h"
#include "strategies/chef/roster.h"
#include "strategies/popcorn/roster.h"

namespace popsim::cli {
namespace {

template <class G>
void add_game(Catalog& catalog, Roster<G> roster) {
  catalog.add(std::make_unique<GameOf<G>>(std::move(roster)));
}

}  // namespace

Catalog builtin_catalog() {
  Catalog catalog;
  add_game(catalog, chef::roster());
  add_game(catalog, popcorn::roster());
  return catalog;
}

}  // namespace popsim::cli
