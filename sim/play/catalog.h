#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/play/game.h"

namespace popsim {

/// The games that can be played. It must outlive every setup made from it.
class Catalog {
 public:
  void add(std::unique_ptr<Game> game) { games_.push_back(std::move(game)); }

  [[nodiscard]] const std::vector<std::unique_ptr<Game>>& games() const { return games_; }
  [[nodiscard]] std::vector<std::string> names() const;

  /// The game of that name, in any letter case, or null.
  [[nodiscard]] const Game* find(std::string_view name) const;

 private:
  std::vector<std::unique_ptr<Game>> games_;
};

}  // namespace popsim
