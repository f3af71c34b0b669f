#pragma once

#include "analysis/studies/balance/result.h"
#include "analysis/studies/common/search.h"

namespace popsim {

struct BalanceRequest : StudyRequest {
  std::vector<Goal> goals{};
  std::optional<std::int64_t> sample{};

  static BalanceRequest read(OptionReader& options);
};

/// Searches the settings that are varied, or without any, the handicaps that the game declares.
class BalanceStudy final : public SearchStudy {
 public:
  using Request = BalanceRequest;

  BalanceStudy(const Catalog& catalog, const Request& asked);

  [[nodiscard]] double games_left() const override;
  [[nodiscard]] BalanceResult run(Runner& runner);

 private:
  /// Null if the goals can't be measured in it.
  [[nodiscard]] const Trial* played_baseline(Runner& runner);

  std::vector<Goal> goals_;
  SearchSpace space_;
  std::vector<SearchAxis> axes_;
  SearchResult found_;
  std::optional<Trial> baseline_;  ///< Played only if it is none of the candidates.
};

}  // namespace popsim
