// For studies that play a few games each of thousands of variants, and look at every game.
#pragma once

#include <functional>
#include <optional>

#include "analysis/experiment/variant.h"

namespace popsim {

struct WorkDone;

/// The variant with only these of its players, who keep their names. None if they can't play it.
[[nodiscard]] std::optional<Variant> with_only(SetOf<Player> players, const Variant& variant);

/// The variant with these changes, or none if they are refused. Many threads may call it at once.
[[nodiscard]] std::optional<Variant> try_changes(const Variant& variant,
                                                 const std::vector<Assignment>& changes);

/// Plays on this thread, and shows `visit` each block. The games start with a block. Throws TrialFailed.
void play_here(const Variant& variant, GameRange games, Simd simd, WorkDone& work,
               const std::function<void(const Outcomes&)>& visit);

/// The winners of one game of a block that `players` played, as players of the whole table.
[[nodiscard]] SetOf<Player> winners_in(const Outcomes& outcomes, int row, SetOf<Player> players);

}  // namespace popsim
