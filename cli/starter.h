#pragma once

#include <string>

#include "sim/play/game.h"

namespace popsim::cli {

/// An experiment file that plays a game's defaults, with every setting in a comment.
[[nodiscard]] std::string starter_text(const Game& game, const std::string& file_name);

}  // namespace popsim::cli
