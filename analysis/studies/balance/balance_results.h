// What the two searches of balance share: that of a grid, and that for an even table.
#pragma once

#include "analysis/studies/common/studies.h"

namespace popsim {

/// A row of candidates.csv.
struct Ranked {
  const Trial* trial = nullptr;
  std::string status;
  double change = 0;
};

/// The same variant on another seed, since the winner of a noisy search flatters itself.
[[nodiscard]] Variant on_fresh_seed(const Variant& variant, int attempt);

/// Whether a target is surely missed by over a tenth of itself, and for a share by over two points.
[[nodiscard]] bool is_out_of_reach(const Goal& goal, const Trial& trial);

/// Adds the tables candidates and goals, and those of the choice's games on a fresh seed.
void add_balance_tables(Answer& answer, const std::vector<Ranked>& ranking, std::span<const Goal> goals,
                        const Trial& confirmation);

/// The text of best.toml.
[[nodiscard]] std::string best_toml(std::span<const Goal> goals, const Variant& best);

}  // namespace popsim
