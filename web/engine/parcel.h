// Bytes cross between C++ and JavaScript as the Uint8Array `Module.parcel`, so neither frees the other's
// memory.
#pragma once

#include <emscripten.h>

#include <string>
#include <string_view>

namespace popsim::web {

// clang-format off: the bodies are JavaScript.
inline void leave_parcel(std::string_view bytes) {
  EM_ASM({ Module.parcel = HEAPU8.slice($0, $0 + $1); }, bytes.data(), bytes.size());
}

inline std::string take_parcel() {
  std::string bytes(EM_ASM_INT({ return Module.parcel.length; }), '\0');
  EM_ASM({ HEAPU8.set(Module.parcel, $0); }, bytes.data());
  return bytes;
}
// clang-format on

}  // namespace popsim::web
