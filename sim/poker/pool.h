#pragma once

#include <memory>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "sim/poker/nouns.h"

namespace popsim::films {
struct List;
}

namespace popsim::poker {

struct Thing;

/// The titles that answer one WORD or THING.
struct Pool {
  struct Title {
    std::string_view text;
    Kind kind{};
    int band = 0;
  };

  std::string name;  ///< In lower case.
  ByKind<int> by_kind{};
  std::vector<int> by_band{};  ///< Empty if no one knows which titles are the famous ones.

  // Empty without a film list.
  std::vector<Title> titles{};
  std::shared_ptr<const films::List> list{};  ///< Which holds their texts.

  [[nodiscard]] int size() const { return std::reduce(by_kind.items.begin(), by_kind.items.end()); }
};

// A list is searched once for each pool, however many variants use it.

/// The titles that contain a word, inside other words too.
[[nodiscard]] std::shared_ptr<const Pool> pool_in(const std::shared_ptr<const films::List>& list,
                                                  const std::string& word);

/// The titles that have one of a thing's examples as a whole word, or its plural. # is any number in figures.
[[nodiscard]] std::shared_ptr<const Pool> pool_in(const std::shared_ptr<const films::List>& list,
                                                  const Thing& thing);

}  // namespace popsim::poker
