#pragma once

#include "analysis/studies/audit/result.h"
#include "analysis/studies/common/comparison_request.h"
#include "analysis/studies/common/study.h"

namespace popsim {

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

}  // namespace popsim
