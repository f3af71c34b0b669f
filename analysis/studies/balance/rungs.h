// The handicaps that a game declares, put in one order from the hardest to the easiest.
#pragma once

#include "analysis/experiment/ladder.h"

namespace popsim {

/// The names of the handicaps in `asked`, which holds lists such as "a,b", or else of those that are offered
/// unasked. Throws InputError.
[[nodiscard]] std::vector<std::string> offered_handicaps(const Variant& variant, const Value::List& asked);

/// The changes that take those handicaps from whoever has them.
[[nodiscard]] std::vector<Assignment> without_handicaps(const Variant& variant,
                                                        const std::vector<std::string>& kinds);

struct Rungs {
  std::vector<Value::Map> all;  ///< Each has a value for every kind.
  int level = 0;                ///< The one that is no handicap.
};

/// Each rung moves one handicap further from none, so no rung has two that pull opposite ways. The handicaps
/// of play take turns. A head start comes last, and stays below a usual winning score, or it would win a game
/// by itself.
[[nodiscard]] Rungs rungs_for(const Variant& variant, const std::vector<std::string>& kinds,
                              double winning_score);

}  // namespace popsim
