#pragma once

#include "analysis/statistics/paired_gain.h"
#include "analysis/studies/common/trial.h"
#include "sim/play/agent.h"

namespace popsim {

/// A variant's games with an agent in some players' places, on several threads.
class Environments {
 public:
  /// Plays the game in hand. Each call meets the same luck.
  using Play = std::function<Episode(Agent& agent, SetOf<Player> its_players)>;

  /// How one player does with an agent's help, against the same games without it.
  struct Tryout {
    Estimate win_rate{};
    double usual_win_rate = undefined;
    Estimate gain{};
  };

  Environments(Variant played, int threads);

  [[nodiscard]] SetOf<Player> everyone() const {
    return SetOf<Player>::first(variant.run_settings().player_count());
  }
  [[nodiscard]] SetOf<Player> lone_player(std::uint64_t game) const {
    return SetOf(in_turn[game % in_turn.size()]);
  }

  /// Throws Interrupted if the run was asked to stop.
  Episode play(int thread, Chance chance, Agent& agent, SetOf<Player> its_players);
  /// Visits these games of the variant's seed, on several threads at once.
  void for_each_game(GameRange games, Runner& runner,
                     const std::function<void(int thread, std::uint64_t game, const Play&)>& visit);
  /// Plays each game with a new agent in one player's place, and unless the usual win rate is known, again
  /// without.
  [[nodiscard]] Tryout try_out(const std::function<std::unique_ptr<Agent>()>& make, GameRange games,
                               Runner& runner, std::optional<double> usual_win_rate = {});

  Variant variant;
  std::vector<Player> in_turn;  ///< Those who take turns at being the one who is replaced. At first, all.

 private:
  std::vector<std::shared_ptr<Environment>> by_thread_;  ///< Each is built when it is first wanted.
};

/// Rethrows the failure of a game with moves that no file holds, so that no replay could show it.
[[noreturn]] void fail_with_agent(const RunError& cause);

}  // namespace popsim
