#pragma once

#include <variant>

#include "analysis/studies/audit/scenarios.h"
#include "analysis/studies/common/difference.h"
#include "analysis/studies/common/results.h"

namespace popsim {

/// What one set of trials says of a claim.
struct Finding {
  Estimate estimate{};  ///< Of the difference, for a claim about one, and else of the measure.
  std::variant<std::monostate, Verdict, Judgment> outcome{};  ///< Nothing if the games don't settle it.

  [[nodiscard]] bool is_settled() const { return outcome.index() > 0; }
  [[nodiscard]] bool is_negligible() const { return outcome == decltype(outcome)(Verdict::negligible); }
};

/// A conclusion that a user might draw from a run or a comparison, and how it fared in the scenarios.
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

  double from = 0;  ///< What a change is measured from: the baseline's value, or a fair share.
  Importance importance{};
  /// Its place among what compare would say. Claims that it would leave out come last.
  std::size_t place = untold;
  static constexpr std::size_t untold = std::numeric_limits<std::size_t>::max();

  Finding as_assumed{};
  std::vector<Finding> findings{};  ///< One for each playable scenario.
  double lowest = 0;
  double highest = 0;
  std::vector<const Scenario*> flips_on{};  ///< The first for each setting.
  int unsettled = 0;
  bool matters = false;  ///< Whether the answer speaks of it.

  [[nodiscard]] bool holds() const { return flips_on.empty() && unsettled == 0; }
};

struct AuditResult {
  Results results;
  const Trial* baseline = nullptr;
  const Tolerances* tolerances = nullptr;
  const Scenarios* scenarios = nullptr;
  std::vector<Claim> claims{};             ///< The claims that the games settle, the most important first.
  std::vector<const Scenario*> stalled{};  ///< The scenarios in which a variant stalls.
};

}  // namespace popsim
