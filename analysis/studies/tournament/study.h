#pragma once

#include "analysis/studies/common/study.h"
#include "analysis/studies/tournament/request.h"
#include "analysis/studies/tournament/standings.h"

namespace popsim {

/// Plays one of each strategy against a field of each other.
class TournamentStudy final : public Study {
 public:
  using Request = TournamentRequest;

  TournamentStudy(const Catalog& catalog, const Request& asked);
  TournamentResult run(Runner& runner);

 private:
  Schedule schedule_;
};

}  // namespace popsim
