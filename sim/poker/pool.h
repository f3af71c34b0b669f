#pragma once

#include <numeric>
#include <string>
#include <vector>

#include "sim/poker/nouns.h"

namespace popsim::poker {

/// The titles that answer one WORD or THING.
struct Pool {
  struct Title {
    std::string text;
    Kind kind{};
    int band = 0;
  };

  std::string name;  ///< In lower case.
  ByKind<int> by_kind{};
  std::vector<int> by_band{};   ///< Empty if no one knows which titles are the famous ones.
  std::vector<Title> titles{};  ///< Empty without a film list.

  [[nodiscard]] int size() const { return std::reduce(by_kind.items.begin(), by_kind.items.end()); }
};

}  // namespace popsim::poker
