#pragma once

#include "analysis/experiment/variant.h"

namespace popsim {

struct ReplayResult {
  std::span<const Variant> variants;
  const Variant* variant;
  bool is_first_of_several;  ///< Whether the request left the variant open.
  std::uint64_t game;
  Replay replay;
  /// Visits the game's events. A stalled game has millions, so they are made again as they are wanted.
  std::function<void(const std::function<void(const LoggedEvent&)>&)> for_each_event;
};

}  // namespace popsim
