#pragma once

#include <variant>

#include "analysis/studies/common/study.h"

namespace popsim {

/// An experiment's variants under other assumptions.
struct Scenario {
  std::string setting;              ///< The one that is moved, or "joint" if all are.
  Value value;                      ///< Its value, the shift of a trait, or the number of a joint sample.
  Key key{};                        ///< Of the setting. Empty if all are moved, or a strategy is.
  std::string strategy{};           ///< The one whose players take up another, unless everyone does.
  std::vector<Assignment> moves{};  ///< As made to the first variant.
  std::vector<Variant> variants{};
};

struct Scenarios {
  static constexpr const char* joint = "joint";

  std::vector<Scenario> playable;
  std::vector<Scenario> impossible;  ///< The scenarios that don't fit the other settings.

  /// Moves each assumed setting to the ends of its plausible range or to each alternative, and then all
  /// at once in a Latin hypercube. It also has the players take up each other strategy. Traits are shifted,
  /// so players keep their differences. What the variants differ in is the question being asked, and stays as
  /// it is.
  static Scenarios of(const std::vector<Variant>& variants, std::size_t joint_samples);
};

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
  /// Its place among what compare would say. Claims that it would leave out come last.
  std::size_t place = untold;
  static constexpr std::size_t untold = std::numeric_limits<std::size_t>::max();
  Importance importance{};
  double from = 0;  ///< What a change is measured from: the baseline's value, or a fair share.
  Goal goal{};      ///< Of a size or a requirement.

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
  const Scenarios* scenarios = nullptr;
  std::vector<Claim> claims{};             ///< The claims that the games settle, the most important first.
  std::vector<const Scenario*> stalled{};  ///< The scenarios in which a variant stalls.
};

struct AuditRequest : ComparisonRequest {
  std::optional<std::int64_t> sample{};

  static AuditRequest read(OptionReader& options) {
    return {ComparisonRequest::read(options),
            options.count("sample", 0, max_variants,
                          "scenarios in which all assumptions move at once (default 20)", Recorded::yes)};
  }
};

/// Whether the conclusions of a run or a comparison survive other assumptions. Its trials are one for each
/// variant, then auxiliary ones for the variants of each scenario in turn.
class AuditStudy final : public Study {
 public:
  using Request = AuditRequest;

  AuditStudy(const Catalog& catalog, const Request& asked);

  [[nodiscard]] AuditResult run(Runner& runner);

 private:
  /// One variant is a run, and several are a comparison.
  [[nodiscard]] std::vector<Claim> propose() const;
  void rank(std::vector<Claim>& claims, double confidence) const;
  /// `played` are of the same variants, in the same order.
  [[nodiscard]] Finding test(const Claim& claim, std::span<const Trial> played, double confidence) const;

  std::size_t baseline_ = 0;
  Tolerances tolerances_;
  Scenarios scenarios_;
};

[[nodiscard]] Answer describe(const AuditResult& result);
[[nodiscard]] Schemas audit_schemas();

}  // namespace popsim
