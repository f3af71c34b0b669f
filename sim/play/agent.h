#pragma once

// A game with its types erased, for a study that takes part in its decisions. sim/engine/environment_of.h
// implements these for any game.

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/seats.h"
#include "sim/chance/chance.h"

namespace popsim {

namespace learn {
class Layout;
class Observation;
}  // namespace learn

/// The words of a Briefing, without its moves.
struct Situation {
  std::string decision;
  std::string situation;
  std::vector<std::string> options;
  std::string gist{};

  std::strong_ordering operator<=>(const Situation&) const = default;
};

/// A move in the words of its Briefing. Either may be empty.
struct MoveWords {
  std::string gist;
  std::string label;
};

/// A pending decision. It tells only what the view of the player who must make it holds. A move is named by
/// its position in a list, which at first holds the legal moves.
class DecisionPoint {
 public:
  virtual ~DecisionPoint() = default;

  [[nodiscard]] virtual Player player() const = 0;
  /// The house rule that offers this choice. Empty for one of the game's own decisions.
  [[nodiscard]] virtual std::string_view rule() const = 0;
  /// The move of the player's own strategy, if it is listed. The strategy is asked only once.
  virtual std::optional<int> usual_move() = 0;

  [[nodiscard]] virtual MoveWords words_for(int move) const = 0;
  /// Lists the options of the game's briefing instead, and gives its words, unless it has fewer than two.
  virtual std::optional<Situation> narrow_to_briefing() = 0;
  /// Draws all that is hidden anew, and plays the game out on the same luck after each listed move and then
  /// after the usual one. Returns the player's win shares, which last until the next call.
  virtual std::span<const int> roll_out(Random& hidden, Chance chance) = 0;

  // The rest is for a game that declares features.

  /// The memory of other house rules than these is left out.
  virtual void observe(std::span<const std::string> known_rules, learn::Observation& observation) const = 0;
  /// How often the environment has consulted a rule script so far, in all its games.
  [[nodiscard]] virtual std::uint64_t script_calls() const = 0;
};

/// Makes decisions in the place of some players.
class Agent {
 public:
  virtual ~Agent() = default;

  /// The position of a move, or nothing to leave the decision to the player's own strategy.
  virtual std::optional<int> choose(DecisionPoint& point, Random& random) = 0;
};

struct Episode {
  ByPlayer<int> win_shares{};
  int length = 0;
};

/// Plays one variant, on one thread at a time.
class Environment {
 public:
  virtual ~Environment() = default;

  /// Throws RunError if a script fails.
  virtual Episode play(Chance chance, Agent& agent, SetOf<Player> its_players) = 0;

  /// The share of the calls of house rules that Lua must run, once a worker has its traces. Plays a few
  /// games.
  [[nodiscard]] virtual double untraced_share() const = 0;

  bool has_briefings = false;
  const learn::Layout* layout = nullptr;  ///< Null if the game declares no features.
  bool needs_mixed_moves = false;         ///< Whether a good player of this game must be unpredictable.
};

}  // namespace popsim
