#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/play/game.h"

namespace popsim {

template <class G>
class GameOf;
template <class G>
class Roster;

/// The games that can be played. It must outlive every setup made from it.
class Catalog {
 public:
  /// Throws std::invalid_argument if the name is taken. See also strategies/add_game.h.
  void add(std::unique_ptr<Game> game);

  /// A game's strategies, to add to. Throws std::invalid_argument if the game is not in the catalog.
  template <class G>
  [[nodiscard]] Roster<G>& roster() {
    return dynamic_cast<GameOf<G>&>(at(G::info().name)).roster();
  }

  [[nodiscard]] const std::vector<std::unique_ptr<Game>>& games() const { return games_; }
  [[nodiscard]] std::vector<std::string> names() const;

  /// The game of that name, in any letter case, or null.
  [[nodiscard]] const Game* find(std::string_view name) const;

 private:
  [[nodiscard]] Game& at(const std::string& name);

  std::vector<std::unique_ptr<Game>> games_;
};

}  // namespace popsim
