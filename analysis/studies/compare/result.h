#pragma once

#include "analysis/studies/common/results.h"
#include "analysis/studies/compare/comparison.h"

namespace popsim {

/// A variant that the answer speaks of.
struct ComparedVariant {
  std::size_t position = 0;
  Contrast contrast;
  // The strongest strategy among ordinary players. Null if that was not played, or stalls.
  const Trial* skill_table = nullptr;
  const Trial* baselines_skill_table = nullptr;
  bool is_skill_negligible = false;  ///< In both the variant and its baseline.
};

/// Whether one change has the same effect in each group.
struct GroupEffect {
  enum class Dependence : std::uint8_t { unseen, little, in_size, in_kind };
  struct End {
    const Trial* trial = nullptr;
    Difference difference{};
  };

  const Trial* trial = nullptr;  ///< The change, in the first group.
  const Trial* baseline = nullptr;
  Dependence dependence = Dependence::unseen;
  std::array<End, 2> ends{};  ///< The groups that disagree most, if it depends in size or in kind.
};

/// A difference among learned players, and the same after all was learned again from other luck.
struct Relearned {
  const Trial* trial = nullptr;
  const Trial* baseline = nullptr;
  Difference first;
  Difference again;
  bool holds = false;
  bool is_told = false;  ///< Whether it is a clear change in the overview.
};

struct CompareResult {
  Results results;
  const Comparison* comparison = nullptr;
  Contrasts contrasts;
  std::vector<ComparisonMetric> metrics{};

  std::size_t finishing = 0;                ///< How many contrasts don't stall.
  std::vector<ComparedVariant> compared{};  ///< Of more than two, the few that differ most, in order.
  std::vector<GroupEffect> group_effects{};
  std::optional<Key> grouping_to_try{};  ///< A setting that varies along with another.

  std::vector<std::string> learned_players{};  ///< Among learned players, the text of each variant's file.
  std::vector<Relearned> relearned{};
};

[[nodiscard]] inline std::string learned_file(std::size_t variant) {
  return "learned-" + std::to_string(variant + 1) + ".json";
}

}  // namespace popsim
