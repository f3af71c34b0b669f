#pragma once

// What a rule script can add to the box, and do with single dice.

#include "sim/chef/state.h"
#include "sim/house/verbs.h"

namespace popsim::chef {

[[nodiscard]] std::span<const house::Verb<Settings>> box_declarations();

/// The distinct faces of the flavor dice.
[[nodiscard]] std::vector<std::string> face_words(const Rules& rules);
/// Among those words, the faces of the dice that are not set aside.
[[nodiscard]] Answers loose_faces(const Tableau& state);
void write_dice(const Tableau& state, Sink& sink);

void keep_die(Tableau& state, house::Call& call);
void shake_again(Tableau& state, house::Call& call);

}  // namespace popsim::chef
