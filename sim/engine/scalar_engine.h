#pragma once

#include <memory>

#include "sim/base/errors.h"
#include "sim/lanes/instruction_sets.h"
#include "sim/play/roster.h"

namespace popsim {

/// A strategy that can't be derived from, so that the compiler knows which functions it calls.
template <class Strategy>
class Sealed final : public Strategy {
 public:
  using Strategy::Strategy;
};

/// Fills in a row with what `play` makes of its seating and chance. Throws GameFailed or Interrupted.
void record_game(Outcomes& outcomes, int row, const RunSettings& run, Scorekeeper& scorekeeper,
                 const auto& play) {
  const std::uint64_t game = outcomes.games.first + row;
  try {
    const Seating seating = run.seating(game);
    scorekeeper.new_game();
    const Ending ending = play(seating, Chance(run.seed, game));
    outcomes.record(row, seating, ending, scorekeeper.story(ending));
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    throw GameFailed(game, error.what());
  }
}

/// Plays one game at a time, through the game's own rules. `Players` is like Lineup: a shortcut may
/// give one that knows its strategies' types, so that their decisions are inlined.
template <class G, class Players = Lineup<G>>
class ScalarWorker final : public Worker {
 public:
  ScalarWorker(const RunSettings& run, const typename G::Rules& rules, const std::vector<Maker<G>>& makers)
      : run_(run), rules_(rules), players_(makers, rules), scorekeeper_(run.player_count()) {}

  void play(Outcomes& outcomes) override { play_rows(outcomes, 0, outcomes.size()); }

  void play_rows(Outcomes& outcomes, int first, int end) {
    const auto work = [&] {
      for (int row = first; row < end; ++row) {
        record_game(outcomes, row, run_, scorekeeper_, [&](const Seating& seating, Chance chance) {
          return G::play(rules_, seating, chance, players_.for_new_game(), scorekeeper_);
        });
      }
    };
    // A table of any strategies spends its time in them, so a second copy would only lengthen the build.
    if constexpr (std::is_same_v<Players, Lineup<G>>) {
      tuned::for_any_processor(work);
    } else {
      run_tuned(work);
    }
  }

 private:
  const RunSettings& run_;
  const typename G::Rules& rules_;
  Players players_;
  Scorekeeper scorekeeper_;
};

template <class G, class Players = Lineup<G>>
struct ScalarEngine final : Engine {
  ScalarEngine(const RunSettings& run, const std::shared_ptr<const typename G::Rules>& rules,
               const std::vector<Maker<G>>& makers)
      : Engine("scalar",
               [&, rules] { return std::make_unique<ScalarWorker<G, Players>>(run, *rules, makers); }) {}
};

}  // namespace popsim
