#include "analysis/studies/common/arenas.h"

#include <fmt/core.h>

#include "sim/base/stop.h"

namespace popsim {

void check_can_be_learned(const Variant& variant) {
  if (!variant.setup->arena())
    throw InputError(
        fmt::format("{} declares no features of its view, so no player can be learned; try popsim tournament",
                    variant.info().name));
}

Arenas::Arenas(Variant variant, int threads) : variant_(std::move(variant)), arenas_(threads) {
  arenas_.front() = variant_.setup->arena();
}

learn::GameResult Arenas::play(int thread, Chance chance, learn::Agent& agent, SetOf<Player> its_players) {
  throw_if_stopped();
  if (!arenas_[thread]) arenas_[thread] = variant_.setup->arena();
  try {
    return arenas_[thread]->play(chance, agent, its_players);
  } catch (const RunError& error) {
    fail_with_learner(error);
  }
}

void fail_with_learner(const RunError& cause) {
  throw RunError(fmt::format("in a game with a learning player: {}", cause.what()));
}

}  // namespace popsim
