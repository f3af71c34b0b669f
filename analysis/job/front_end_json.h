// What only a front end with forms and pictures needs as JSON. docs/json.md has the keys.
#pragma once

#include "analysis/output/json.h"

namespace popsim {

/// The house rules that are in force, each with its sentence and its options.
[[nodiscard]] Json house_rules_as_json(const Variant& variant);

[[nodiscard]] Json json_of(const Replay& replay);

}  // namespace popsim
