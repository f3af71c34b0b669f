#include "analysis/studies/common/environments.h"

#include <fmt/core.h>

#include "sim/base/stop.h"

namespace popsim {

void check_can_be_learned(const Variant& variant) {
  if (variant.setup->environment()->layout == nullptr)
    throw InputError(
        fmt::format("{} declares no features of its view, so no player can be learned; try popsim tournament",
                    variant.info().name));
}

Environment& Environments::for_next_game(int thread) {
  throw_if_stopped();
  if (!by_thread_[thread]) by_thread_[thread] = variant_.setup->environment();
  return *by_thread_[thread];
}

Episode Environments::play(int thread, Chance chance, Agent& agent, SetOf<Player> its_players) {
  Environment& environment = for_next_game(thread);
  try {
    return environment.play(chance, agent, its_players);
  } catch (const RunError& error) {
    fail_with_learner(error);
  }
}

void fail_with_learner(const RunError& cause) {
  throw RunError(fmt::format("in a game with a learning player: {}", cause.what()));
}

}  // namespace popsim
