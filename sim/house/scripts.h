#pragma once

// The rules that are on: how they are read from the settings under `house`, listed, and called.

#include <memory>
#include <vector>

#include "sim/engine/scripting.h"
#include "sim/house/fixed_answers.h"
#include "sim/lua/sandbox.h"
#include "sim/play/game.h"

namespace popsim::house {

class RuleInstance;
struct Rule;

/// The file configs/rules/GAME/NAME.lua.
struct ShippedSource {
  std::string_view game;
  std::string_view name;
  std::string_view text;
};

/// In the order of their paths. The build writes this function.
[[nodiscard]] std::span<const ShippedSource> shipped_sources();

/// The rules that are on in one variant, in the order in which they are called.
struct RuleSet {
  const Vocabulary* vocabulary = nullptr;
  int seats = 0;
  std::vector<std::shared_ptr<const Rule>> rules{};
  std::vector<int> unrecorded{};  ///< The metrics that the rules which are off would have recorded.
  /// Identifies the rules that only play can show to honor their `players`. Empty if there are none.
  std::string to_try_out{};
  bool is_cooperative = false;
  bool may_print = false;
  // Among the run's metrics.
  std::optional<int> table_win_at{};
  std::optional<int> fallback_at{};
};

/// A rule that binds only some players has acted for everyone.
class PlayersIgnored : public lua::ScriptError {
 public:
  using ScriptError::ScriptError;
};

/// Leaves the step in which a rule has finished the game. Referee::play catches it.
struct GameOver : std::exception {};

/// Leaves a game in which a traced function can't go on. Lua must play that game from its start.
struct StartOver : std::exception {};

/// Carries out the game's own declaration at this position.
using Declare = std::function<void(std::size_t, Call&)>;

/// Adds those functions of `game` that are the same in every game, and that this one can serve.
void add_common_verbs(Vocabulary& vocabulary);

/// Declares each rule's settings, and adds to the run's metrics and house rules. Throws InputError.
[[nodiscard]] RuleSet read_rules(const Vocabulary& vocabulary, RunSettings& run, SettingsReader& experiment,
                                 const Declare& declare = nullptr);

[[nodiscard]] std::vector<ShippedRule> shipped_rules(const Vocabulary& vocabulary);

/// One thread's instances of the rules that are on.
class Scripts {
 public:
  /// Unless `is_heard`, what the scripts print is dropped.
  Scripts(RuleSet set, const Lexicon& lexicon, bool is_heard = true);
  Scripts(const Scripts&) = delete;
  Scripts& operator=(const Scripts&) = delete;
  ~Scripts();

  /// A bit for each hook that some script defines.
  [[nodiscard]] std::uint64_t hooks() const { return hooks_; }
  template <class List, class Hook>
  [[nodiscard]] bool define() const {
    return (hooks_ >> List::template position_of<Hook> & 1U) != 0;
  }
  /// How often a rule has been asked or told something, in all games so far. A fixed answer counts once.
  [[nodiscard]] std::uint64_t calls() const { return calls_; }
  /// Those calls, and those of choices, that no trace was there for.
  struct SlowCalls {
    std::uint64_t interpreted = 0;
    std::uint64_t recorded = 0;
  };
  [[nodiscard]] SlowCalls slow_calls() const;
  [[nodiscard]] State new_game(Scripting scripting = Scripting::interpreted);
  void set_up(ScriptContext& context);

  /// Shows every question and moment to a function, as if a rule defined them all.
  using Listener = std::function<void(const ScriptContext&, const Event&)>;
  void listen(Listener listener) {
    listener_ = std::move(listener);
    hooks_ = ~std::uint64_t{0};
  }

  /// Each rule gets the last one's answer. Unless the answer `counts`, no rule is said to have fired.
  double ask(ScriptContext& context, const Event& question, double usual, const Bounds& bounds, bool counts) {
    const double* fixed = fixed_answers_.find(FixedAnswers::key_of(question, usual, bounds, counts));
    if (fixed == nullptr || !is_traced_) return ask_each_rule(context, question, usual, bounds, counts);
    ++calls_;
    return *fixed;
  }

  /// While an offer is open, the rules that have yet to hear of a moment wait their turn on the agenda.
  /// Both throw GameOver.
  void announce(ScriptContext& context, const Event& moment);
  void work_through_agenda(ScriptContext& context);

  /// Names the winners, and writes the rules' figures at their places among the run's, unless those are
  /// empty.
  Ending close(ScriptContext& context, Ending ending, std::span<int> figures);

 private:
  friend State;

  double ask_each_rule(ScriptContext& context, const Event& question, double usual, const Bounds& bounds,
                       bool counts);
  void stop_if_decided(ScriptContext& context) const;
  /// Returns whether the best score wins though `wins` has refused everyone.
  bool name_the_winners(ScriptContext& context, Ending& ending);
  void break_tie(ScriptContext& context, Ending& ending);

  RuleSet set_;
  std::vector<std::unique_ptr<RuleInstance>> instances_;
  Listener listener_;
  std::uint64_t hooks_ = 0;
  std::uint64_t calls_ = 0;
  FixedAnswers fixed_answers_;
  bool is_traced_ = false;  ///< Whether this game's questions are traced, and so may use fixed_answers_.
  State new_game_{.scripts = this};
};

}  // namespace popsim::house
