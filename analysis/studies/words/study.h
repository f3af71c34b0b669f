#pragma once

#include "analysis/studies/common/study.h"
#include "analysis/studies/words/request.h"
#include "analysis/studies/words/result.h"
#include "sim/films/list.h"

namespace popsim {

/// Plays Popcorn Poker on each of some WORDs of a film list. It knows that game only by the names of its
/// settings and metrics.
class WordsStudy final : public Study {
 public:
  using Request = WordsRequest;

  WordsStudy(const Catalog& catalog, const Request& asked);
  WordsResult run(Runner& runner);

 private:
  std::shared_ptr<const films::List> list_;
  double max_pot_ = 0;
  bool suggests_;
};

}  // namespace popsim
