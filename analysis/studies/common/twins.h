// A change counts as tested only if some game went differently from the same game without it.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "analysis/studies/common/trial.h"

namespace popsim {

/// Two variants of as many players and one seed, which differ by the change in question.
struct Twins {
  Variant with;
  Variant without;
};

/// How many games ended otherwise than their twins, in winners, scores, length, time or changes of lead.
struct Divergence {
  std::uint64_t changed = 0;
  std::uint64_t games = 0;
  bool stalls = false;
};

/// Of a trial's games from those of its reference.
[[nodiscard]] Divergence divergence_of(const Trial& trial);

/// Plays `first` games of both, and more until one differs or there are `most`. None if a game fails.
[[nodiscard]] std::optional<Divergence> play_twins(const Twins& twins, std::uint64_t first,
                                                   std::uint64_t most, Runner& runner);

/// Whether a short pilot finds no game that differs.
[[nodiscard]] bool seem_identical(const Twins& twins, Runner& runner);

/// The built-in strategy whose tables best tell these twins apart in a short pilot, without stalling.
/// Of equals, it is the one most like a person who knows the game.
[[nodiscard]] std::optional<std::string> strategy_that_uses(std::span<const Twins> idle, Runner& runner);

[[nodiscard]] Assignment everyone_plays(const std::string& strategy);

}  // namespace popsim
