// A comparison's second table: its variants again, among players who use what the default players never do.
#pragma once

#include <span>
#include <vector>

#include "analysis/studies/common/trial.h"

namespace popsim {

/// The planned trials' variants among other players, in the same order. Empty if the user chose the
/// strategies, if a pilot tells each variant from its baseline, or if it finds no players who would.
[[nodiscard]] std::vector<Variant> second_table_for(std::span<const Trial> planned);

/// Takes out the second table of a comparison's record, which is the later half of its variants if it has
/// one.
[[nodiscard]] std::vector<Variant> take_second_table(std::vector<Variant>& variants);

}  // namespace popsim
