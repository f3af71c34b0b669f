#pragma once

#include <functional>
#include <string>
#include <vector>

namespace popsim {

/// The processes that share a run. Each runs the same command and makes the same exchanges in the same
/// order, so all hold the same tallies and take the same turns. This base class is a process on its own.
class Cluster {
 public:
  using Combine = std::function<std::string(std::vector<std::string>)>;

  virtual ~Cluster() = default;

  [[nodiscard]] virtual int rank() const { return 0; }
  [[nodiscard]] virtual int size() const { return 1; }

  /// Rank 0 gets every rank's message, in order, and all get what its `combine` makes of them.
  /// Throws if a rank has failed, so that no one waits for it.
  virtual std::string exchange(std::string message, const Combine& combine) {
    return combine({std::move(message)});
  }

  /// Only rank 0 prints and writes.
  [[nodiscard]] bool leads() const { return rank() == 0; }

  static Cluster& alone() {
    static Cluster cluster;
    return cluster;
  }
};

}  // namespace popsim
