#pragma once

#include "cli/command.h"

namespace popsim::cli {

[[nodiscard]] Command run_command();
[[nodiscard]] Command compare_command();
[[nodiscard]] Command sweep_command();
[[nodiscard]] Command audit_command();
[[nodiscard]] Command balance_command();
[[nodiscard]] Command tournament_command();
[[nodiscard]] Command advise_command();
[[nodiscard]] Command odds_command();
[[nodiscard]] Command replay_command();
[[nodiscard]] Command settings_command();
[[nodiscard]] Command metrics_command();
[[nodiscard]] Command init_command();
[[nodiscard]] Command words_command();

}  // namespace popsim::cli
