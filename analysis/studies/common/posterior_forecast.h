#pragma once

// Intervals that allow for what a score sheet leaves unknown, from playing a variant at each posterior draw.

#include <map>
#include <span>
#include <vector>

#include "analysis/experiment/cloud.h"
#include "analysis/studies/common/goal.h"

namespace popsim {

/// The variant's games are shared among the draws, but none gets fewer than 1,000 unless all together have
/// fewer.
[[nodiscard]] std::int64_t games_a_draw(std::uint64_t games, std::size_t draws);

/// A trial for each draw of the cloud. Each has a seed of its own, which is the same for every variant.
/// Throws InputError if the variant can't be played at one.
[[nodiscard]] std::vector<Trial> trials_in(const PosteriorSample& cloud, const Variant& variant,
                                           std::int64_t games);

[[nodiscard]] std::vector<double> values_of(const Measure& measure, std::span<const Trial> trials);

/// The win rates and the requirements of fitted players, over the draws of their posterior sample.
struct PosteriorForecast {
  /// Of one trial. Each estimate is the mean of the draws, and the range of 95% of them.
  struct Ranges {
    const Trial* trial = nullptr;
    bool fits_sheet = true;             ///< If not, the draws are only those that came nearest.
    std::vector<Estimate> win_rates{};  ///< By player.
    std::vector<Estimate> changes{};    ///< In those, from the trial's baseline. Undefined if it has none.
  };

  std::vector<Ranges> ranges;
  std::map<std::pair<const Goal*, const Trial*>, RequirementCheck> checks;
  bool has_overridden_traits = false;  ///< Then the ranges take those traits as certain.
  /// The trials that can't be played at some draw, each with the error's message.
  std::vector<std::pair<const Trial*, std::string>> refusals;

  /// Plays nothing for a trial that has no fitted players, or that stalls.
  static PosteriorForecast of(std::span<const Trial> trials, std::span<const Goal> requirements,
                              Runner& runner);

  /// Judges by the whole range if the trial has one, and else by its own games.
  [[nodiscard]] RequirementCheck check(const Goal& requirement, const Trial& trial) const;
};

}  // namespace popsim
