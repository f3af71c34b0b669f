#pragma once

#include "analysis/studies/review/fixes.h"

namespace popsim {

struct ReviewRequest : StudyRequest {
  std::vector<Goal> goals{};
  Value::List tried{};

  static ReviewRequest read(OptionReader& options);
};

struct ReviewResult {
  Results results{};  ///< Of the table as given, and then of the keen one.
  std::span<const CheckResult> findings{};
  std::span<const Flaw> flaws{};          ///< The worst first.
  std::span<const FixSearch> searches{};  ///< One for each of the first few flaws.
  std::vector<const Fix*> fixes{};        ///< Those that are offered, the simplest first.
  const ReviewRequest* request = nullptr;

  [[nodiscard]] const Trial& given() const { return results.trials[0]; }
  [[nodiscard]] const Trial& keen() const { return results.trials[1]; }
};

/// What is wrong with a game, and which house rules mend it.
class ReviewStudy final : public Study {
 public:
  using Request = ReviewRequest;

  /// The flaws that are told and searched, and also the fixes that are offered.
  static constexpr std::size_t most_told = 3;

  ReviewStudy(const Catalog& catalog, const Request& asked);

  [[nodiscard]] bool searches() const override { return true; }
  [[nodiscard]] double games_left() const override;
  /// The findings alone, with no search for fixes.
  [[nodiscard]] std::span<const CheckResult> examine(Runner& runner);
  [[nodiscard]] ReviewResult run(Runner& runner);

 private:
  Request asked_;
  std::vector<Check> checks_;
  std::vector<CheckResult> findings_;
  std::vector<Flaw> flaws_;
  std::vector<FixSearch> searches_;
  double games_left_ = 0;
};

[[nodiscard]] Answer describe(const ReviewResult& result);
[[nodiscard]] Schemas review_schemas();

}  // namespace popsim
