#pragma once

#include "analysis/studies/common/trial.h"
#include "sim/learn/arena.h"
#include "sim/run/runner.h"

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

/// Plays a part of some games on the thread of that number, and adds to the work done.
using PlayPart = std::function<void(int thread, int part, GameRange games, WorkDone& work)>;

/// Splits the games into even parts, shares those among the runner's threads, and counts the work toward its
/// progress. Throws RunError or Interrupted.
void play_in_parts(Runner& runner, GameRange games, int parts, const PlayPart& play);

/// Rethrows the failure of a game in which a player took part that no file holds, so that no replay could
/// show it.
[[noreturn]] void fail_with_learner(const RunError& cause);

}  // namespace popsim
