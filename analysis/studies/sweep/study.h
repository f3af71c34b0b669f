#pragma once

#include "analysis/studies/common/study.h"
#include "analysis/studies/sweep/request.h"
#include "analysis/studies/sweep/result.h"

namespace popsim {

/// Finds which of the varied settings matter, and to what.
class SweepStudy final : public Study {
 public:
  using Request = SweepRequest;

  SweepStudy(const Catalog& catalog, const Request& asked);
  SweepResult run(Runner& runner);

 private:
  std::vector<std::string> shown_;
  std::vector<Factor> factors_;
  Regression regression_;
};

}  // namespace popsim
