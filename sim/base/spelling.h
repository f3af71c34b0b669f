#pragma once

#include <string_view>

namespace popsim {

/// Whether a name is so few typing slips from a known one that it was likely meant for it.
[[nodiscard]] bool is_near_miss(std::string_view name, std::string_view known);

}  // namespace popsim
