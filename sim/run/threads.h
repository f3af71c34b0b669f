#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

namespace popsim {

/// The cores that this process may use, allowing for its affinity and a container's quota.
[[nodiscard]] int usable_cores();

/// Runs `work` on so many threads, this one among them, with throw_if_stopped() watching `stop`. Once all
/// have ended, it throws what any of them threw.
void on_threads(std::uint64_t threads, const std::atomic<bool>* stop,
                const std::function<void(int thread)>& work);

}  // namespace popsim
