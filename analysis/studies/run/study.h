#pragma once

#include "analysis/studies/common/study.h"
#include "analysis/studies/run/request.h"
#include "analysis/studies/run/result.h"

namespace popsim {

/// Finds who wins, and whether the seats are fair.
class RunStudy final : public Study {
 public:
  using Request = RunRequest;

  RunStudy(const Catalog& catalog, const Request& asked);
  [[nodiscard]] RunResult run(Runner& runner);

 protected:
  [[nodiscard]] bool has_settled_headlines() const override;
};

}  // namespace popsim
