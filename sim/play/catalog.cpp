#include "sim/play/catalog.h"

#include "sim/text/unicode.h"

namespace popsim {

std::vector<std::string> Catalog::names() const {
  std::vector<std::string> names;
  names.reserve(games_.size());
  for (const auto& game : games_) names.push_back(game->info().name);
  return names;
}

const Game* Catalog::find(std::string_view name) const {
  for (const auto& game : games_) {
    if (same_name(game->info().name, name)) return game.get();
  }
  return nullptr;
}

}  // namespace popsim
