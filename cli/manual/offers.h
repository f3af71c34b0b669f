#pragma once

// What a shell can offer for the words of a command line.

#include <string>
#include <vector>

#include "cli/usage.h"

namespace popsim::cli {

/// Each kind has a function of the same name in both shells' scripts.
struct Offer {
  std::string kind;  ///< nothing, words, folders, files, players or settings.
  std::vector<std::string> words{};
};

/// It goes by what the help calls the flag's value.
[[nodiscard]] Offer offer_for(const Option& flag);

/// Of all games, each once.
[[nodiscard]] std::vector<std::string> strategy_names(const Catalog& catalog);
[[nodiscard]] std::vector<std::string> setting_keys(const Catalog& catalog);

}  // namespace popsim::cli
