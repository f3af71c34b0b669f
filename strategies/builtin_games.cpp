#include "strategies/builtin_games.h"

#include "strategies/add_game.h"
#include "strategies/chef/roster.h"
#include "strategies/poker/roster.h"
#include "strategies/popcorn/roster.h"

namespace popsim {

Catalog builtin_games() {
  Catalog catalog;
  add_game(catalog, chef::roster());
  add_game(catalog, popcorn::roster());
  add_game(catalog, poker::roster());
  return catalog;
}

}  // namespace popsim
