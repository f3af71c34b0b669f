#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace popsim {

/// The cores that this process may use, allowing for its affinity and a container's quota.
[[nodiscard]] int usable_cores();

/// Gives the next task's number, in rising order, or nothing when there are no more.
using NextTask = std::function<std::optional<std::uint64_t>()>;

/// Runs `work` on each of several threads, which share `tasks` numbered tasks. If any throws, the rest
/// stop, and the exception of the lowest task is rethrown, so a failure doesn't depend on the threads.
void share_tasks(int threads, std::uint64_t tasks, const std::function<void(const NextTask&)>& work);

}  // namespace popsim
