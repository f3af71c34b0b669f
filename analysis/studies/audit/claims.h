#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/goal.h"

namespace popsim {

/// A conclusion that a user might draw from a run or a comparison.
struct Claim {
  enum class Kind : std::uint8_t {
    difference,   ///< How a variant differs from the baseline.
    fairness,     ///< How a win rate differs from a fair share.
    size,         ///< That a figure is within a quarter of what was found.
    requirement,  ///< That a requirement is met, or that it fails.
  };

  Kind kind = Kind::difference;
  std::size_t variant = 0;
  Measure measure;
  Goal goal{};  ///< Of a size or a requirement.

  std::string verdict{};  ///< As the assumptions stand.
  double importance = 0;
};

/// What one set of trials says of a claim.
struct Finding {
  Estimate estimate;                   ///< Of the difference, for a claim about one, and else of the measure.
  std::optional<std::string> verdict;  ///< None if the games don't settle it.
};

/// The conclusions of one run or comparison, and the test of them under other assumptions.
class Claims {
 public:
  /// Keeps the claims that these trials settle. One trial is a run, and several a comparison.
  Claims(std::span<const Trial> trials, std::size_t baseline, Tolerances tolerances,
         std::span<const Goal> requirements);

  /// The most important first.
  [[nodiscard]] const std::vector<Claim>& all() const { return claims_; }

  /// `trials` are of the same variants, in the same order.
  [[nodiscard]] Finding test(const Claim& claim, std::span<const Trial> trials) const;

  /// In the table's words, or else with the identifiers that the files have.
  [[nodiscard]] std::string describe(const Claim& claim, std::span<const Trial> trials, bool in_words) const;

 private:
  void propose_for_run(const Trial& trial);

  std::size_t baseline_;
  Tolerances tolerances_;
  std::vector<Claim> claims_;
  double confidence_ = usual_confidence;
};

}  // namespace popsim
