#pragma once

#include "analysis/studies/common/contrast.h"

namespace popsim {

/// Which variant of one game is set against which, on the same luck.
struct Comparison {
  Tolerances tolerances;
  bool measures_skill = false;
  std::vector<std::size_t> baselines;      ///< The position of the baseline of each of the user's variants.
  std::string by;                          ///< The varied key that groups differ in, if there are groups.
  std::vector<std::string> shown;          ///< The names of the measures that the user asked for.
  std::vector<std::string> unusual_moves;  ///< See Contrast.

  /// A second table has the user's variants again, after them, among other players.
  [[nodiscard]] bool is_at_second_table(std::size_t variant) const { return variant >= baselines.size(); }
  [[nodiscard]] std::size_t baseline_of(std::size_t variant) const {
    const std::size_t start = is_at_second_table(variant) ? baselines.size() : 0;
    return start + baselines[variant - start];
  }
  /// Skill is measured among its own players, so it would be the same at the second table.
  [[nodiscard]] bool measures_skill_of(std::size_t variant) const {
    return measures_skill && !is_at_second_table(variant);
  }

  /// The position of `by` among what was varied, or the number of those.
  [[nodiscard]] std::size_t axis_in(const Variant& variant) const;
  /// A variant's name without `by`, which its like in each other group shares.
  [[nodiscard]] std::string name_within_group(const Variant& variant) const;

  /// A trial for each variant and, to measure skill, two auxiliary ones for each after them.
  [[nodiscard]] std::vector<Trial> plan(const std::vector<Variant>& variants) const;
};

/// Makes each variant's contrast when it is wanted, since thousands would be too many to hold.
class Contrasts {
 public:
  /// `trials` are those of the comparison's plan.
  Contrasts(const Comparison& comparison, std::span<const Trial> trials);

  [[nodiscard]] Contrast operator[](std::size_t at) const;

  /// A variant's strongest strategy among ordinary players.
  [[nodiscard]] const Trial& skill_table(const Trial* variant) const {
    return skill(1, variant - trials_.data());
  }

  /// Whether no one would notice the strongest strategy's edge, even over the simplest.
  [[nodiscard]] bool is_skill_negligible(const Trial* variant) const;

  /// The metrics of a variant that only a comparison has, each with its name.
  [[nodiscard]] std::vector<std::pair<const char*, Estimate>> metrics_of(std::size_t variant) const;

  std::vector<std::size_t> others;  ///< The positions of all but the baselines.
  std::size_t comparisons = 0;
  /// What the strongest strategy gains at a table of skill, once it has learned the house rules' choices too.
  std::map<const Trial*, Estimate> choice_gains;

 private:
  [[nodiscard]] const Trial& skill(std::size_t test, std::size_t variant) const {
    return trials_[variants_ + test * comparison_->baselines.size() + variant];
  }
  /// A figure of a table of skill, with that table's gain from choices added or taken away.
  [[nodiscard]] Estimate with_choices(Estimate figure, const Trial& table, double sign = 1) const;
  [[nodiscard]] Estimate premium_of(const Trial& table) const;
  [[nodiscard]] Difference difference_in_skill(std::size_t test, std::size_t at, double confidence) const;
  [[nodiscard]] std::vector<Measure> measures_at(std::size_t at) const;

  const Comparison* comparison_;
  std::span<const Trial> trials_;
  std::size_t variants_;
};

}  // namespace popsim
