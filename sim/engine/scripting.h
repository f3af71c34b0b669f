#pragma once

#include <cstdint>

namespace popsim {

/// How the functions of house rules are run. All ways give the same games, and Lua's is the reference.
enum class Scripting : std::uint8_t {
  interpreted,
  questions_traced,  ///< A question only reads, so Lua can take over from its trace at any point.
  traced             ///< Only where a game can be started over, which is in a worker.
};

}  // namespace popsim
