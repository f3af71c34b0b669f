#pragma once

#include "analysis/studies/common/request.h"
#include "analysis/studies/compare/request.h"

namespace popsim {

/// Variants of one game against a baseline, on the same luck. compare and audit both start from one.
struct Comparison {
  std::size_t baseline = 0;
  Tolerances tolerances;
  bool measures_skill = false;
  std::vector<std::size_t> baselines{};  ///< If there are groups, the like of `baseline` in each variant's.
  std::string by{};                      ///< The varied key that the groups differ in, if there are any.
  std::vector<std::string> shown{};      ///< The names of the measures that the user asked for.
  /// The variants again among other players, if they are. In a plan and in the trials, these follow the
  /// first.
  std::vector<Variant> second_table{};

  /// Loads the request's variants into `experiment`. A lone one with house rules is set against itself
  /// without them. A record's second table is kept apart. Throws InputError.
  static Comparison load(const Catalog& catalog, const CompareRequest& request, Experiment& experiment,
                         bool is_audit = false);

  [[nodiscard]] std::size_t baseline_of(std::size_t variant) const {
    const std::size_t start = is_at_second_table(variant) ? second_table.size() : 0;
    return start + (baselines.empty() ? baseline : baselines[variant - start]);
  }
  [[nodiscard]] bool is_at_second_table(std::size_t variant) const {
    return !second_table.empty() && variant >= second_table.size();
  }
  /// Skill is measured among its own players, so it would be the same at the second table.
  [[nodiscard]] bool measures_skill_of(std::size_t variant) const {
    return measures_skill && !is_at_second_table(variant);
  }

  /// A trial for each variant and, to measure skill, two auxiliary ones for each after them.
  [[nodiscard]] std::vector<Trial> plan(const std::vector<Variant>& variants) const;
  [[nodiscard]] Answer conclude(std::span<const Trial> trials) const;
};

}  // namespace popsim
