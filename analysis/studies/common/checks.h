// Refusals that several studies share. Each throws InputError.
#pragma once

#include "analysis/experiment/experiment.h"

namespace popsim {

/// For a study that starts from one set of rules.
void check_one_variant(const Experiment& experiment, std::string_view command);

/// The variants must be of one game, and list the players that they share in one order.
void check_one_game(const Experiment& experiment, std::string_view command);

/// The name of a metric that the user asks to see, which every variant must have.
[[nodiscard]] std::string shown_measure(const Experiment& experiment, const Value& metric);

}  // namespace popsim
