// No one wins a game that stalls, and its length is that of the limit. So the stall is the only finding.
#pragma once

#include <span>
#include <vector>

#include "analysis/studies/common/trial.h"

namespace popsim {

/// The trials that don't stall. They are copied only if some do.
class Finishing {
 public:
  explicit Finishing(std::span<const Trial> all);
  Finishing(const Finishing&) = delete;
  Finishing& operator=(const Finishing&) = delete;
  ~Finishing() = default;

  std::span<const Trial> trials;

 private:
  std::vector<Trial> copies_;
};

/// A trial whose games stall.
struct Stall {
  const Trial* trial = nullptr;
  double share = 0;              ///< Of its games that were unfinished.
  std::uint64_t probed = 0;      ///< The games played in search of a cure, which only the first few get.
  std::vector<Variant> cures{};  ///< Each undoes one rule or setting, and all those games then end.
};

[[nodiscard]] std::vector<Stall> find_stalls(std::span<const Trial> trials, Runner& runner);

}  // namespace popsim
