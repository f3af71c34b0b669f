#pragma once

#include "analysis/studies/common/comparison_request.h"
#include "analysis/studies/common/study.h"
#include "analysis/studies/compare/result.h"

namespace popsim {

struct CompareRequest : ComparisonRequest {
  bool measures_skill = false;
  bool adapts = false;        ///< Whether players are first learned under each variant.
  std::optional<Value> by{};  ///< The varied setting within each of whose values to compare.
  Value::List shown{};

  static CompareRequest read(OptionReader& options) {
    CompareRequest request{
        ComparisonRequest::read(options),
        options.toggle("skill", "also measure what the strongest strategy gains among ordinary players",
                       Recorded::yes),
        options.toggle("adapt",
                       "first learn each variant from `games` games, and compare tables of learned players",
                       Recorded::yes),
        options.text("by", "KEY", "compare within each value of this varied setting", Recorded::yes),
        read_shown(options)};
    read_until_decided(options, request);
    return request;
  }
};

/// Variants of one game against a baseline. A lone one with house rules is set against itself without them.
class CompareStudy final : public Study {
 public:
  using Request = CompareRequest;

  CompareStudy(const Catalog& catalog, const Request& asked);

  [[nodiscard]] CompareResult run(Runner& runner);

  [[nodiscard]] double games_left() const override;
  [[nodiscard]] double sample_further_work(const RunnerOptions& options) const override;

 protected:
  [[nodiscard]] bool has_settled_headlines() const override;

 private:
  /// Returns the second table, if the variants are of a record that has one.
  std::vector<Variant> load(const Catalog& catalog, const Request& asked);
  [[nodiscard]] CompareResult result_of(std::span<const Trial> played, Runner& runner) const;

  // Among learned players. See adapt.cpp.
  void prepare_to_adapt(const Catalog& catalog, Request asked);
  [[nodiscard]] CompareResult run_adapted(Runner& runner);

  Comparison comparison_;
  double games_to_adapt_ = 0;  ///< Besides those of `trials`. None unless players learn.
  std::array<std::vector<Trial>, 2> attempts_;
};

}  // namespace popsim
