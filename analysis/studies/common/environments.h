#pragma once

#include "analysis/studies/common/trial.h"
#include "sim/play/agent.h"
#include "sim/run/parallel.h"

namespace popsim {

/// Throws InputError if the game declares no features.
void check_can_be_learned(const Variant& variant);

/// A variant's environments, one for each thread. Each is built when it is first wanted, and then kept.
class Environments {
 public:
  Environments(Variant variant, int threads) : variant_(std::move(variant)), by_thread_(threads) {}

  [[nodiscard]] const Variant& variant() const { return variant_; }

  [[nodiscard]] SetOf<Player> everyone() const {
    return SetOf<Player>::first(variant_.run_settings().player_count());
  }
  /// The players take turns at being the one who is replaced.
  [[nodiscard]] SetOf<Player> lone_player(std::uint64_t game) const {
    return SetOf(static_cast<Player>(game % variant_.run_settings().player_count()));
  }

  /// Throws Interrupted if the run was asked to stop.
  Environment& for_next_game(int thread);
  /// Plays a game with a learning player.
  Episode play(int thread, Chance chance, Agent& agent, SetOf<Player> its_players);

 private:
  Variant variant_;
  std::vector<std::shared_ptr<Environment>> by_thread_;
};

/// Rethrows the failure of a game in which a player took part that no file holds, so that no replay could
/// show it.
[[noreturn]] void fail_with_learner(const RunError& cause);

}  // namespace popsim
