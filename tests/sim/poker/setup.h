#pragma once

#include "sim/poker/game.h"
#include "tests/support/support.h"

namespace popsim::poker {

inline Settings settings_of(const test::Strings& changes) {
  return dynamic_cast<const SetupOf<Poker>&>(*test::variant_of("poker", changes).setup).settings();
}

}  // namespace popsim::poker
