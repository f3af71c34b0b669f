#pragma once

// Finds the best of many candidates, playing few games of the hopeless ones.

#include <functional>
#include <span>
#include <vector>

#include "analysis/studies/common/goal.h"
#include "analysis/studies/common/search_space.h"

namespace popsim {

/// How far a trial is from some goals, summed, with the least and the most that it could really be.
/// A share's miss counts against a quarter, and any other figure's against the goal's own size.
[[nodiscard]] Estimate shortfall(const Trial& trial, std::span<const Goal> goals, bool of_targets,
                                 double confidence = usual_confidence);

/// The worst of the judgments on each goal.
[[nodiscard]] Judgment judge_all(std::span<const Goal> goals, const Trial& trial,
                                 double confidence = usual_confidence);

/// The games after which a search looks at its results: each four times the last, and then all.
[[nodiscard]] std::vector<std::uint64_t> stages_up_to(std::uint64_t games);

/// The most games that an elimination among this many candidates plays.
[[nodiscard]] double elimination_budget(std::size_t candidates, std::uint64_t games);

/// Plays the space's trials in stages of four times as many games. After each it drops the candidates that
/// are surely beaten, and all but the most promising if too many are left. `play` brings the trials up to
/// their targets. Returns every candidate's position, best first: limits come before targets, and among
/// equals the smallest change.
[[nodiscard]] std::vector<std::size_t> eliminate(SearchSpace& space, std::span<const Goal> goals,
                                                 const std::function<void()>& play);

}  // namespace popsim
