#pragma once

#include "analysis/studies/common/trial.h"
#include "sim/learn/arena.h"
#include "sim/run/parallel.h"

namespace popsim {

/// Throws InputError if the game declares no features.
void check_can_be_learned(const Variant& variant);

/// A variant's arenas, one for each thread. Each is built when it is first wanted, and then kept.
class Arenas {
 public:
  Arenas(Variant variant, int threads);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] const learn::Arena& any() const { return *arenas_.front(); }

  [[nodiscard]] SetOf<Player> everyone() const {
    return SetOf<Player>::first(variant_.run_settings().player_count());
  }
  /// The players take turns at being the one who is replaced.
  [[nodiscard]] SetOf<Player> lone_player(std::uint64_t game) const {
    return SetOf(static_cast<Player>(game % variant_.run_settings().player_count()));
  }

  learn::GameResult play(int thread, Chance chance, learn::Agent& agent, SetOf<Player> its_players);

 private:
  Variant variant_;
  std::vector<std::shared_ptr<learn::Arena>> arenas_;
};

/// Rethrows the failure of a game in which a player took part that no file holds, so that no replay could
/// show it.
[[noreturn]] void fail_with_learner(const RunError& cause);

}  // namespace popsim
