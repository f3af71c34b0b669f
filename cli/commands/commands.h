#pragma once

#include "cli/command.h"

namespace popsim::cli {

[[nodiscard]] Command run_command();
[[nodiscard]] Command replay_command();
[[nodiscard]] Command settings_command();
[[nodiscard]] Command metrics_command();
[[nodiscard]] Command init_command();

}  // namespace popsim::cli
