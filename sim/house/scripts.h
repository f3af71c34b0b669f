#pragma once

// The rules that are on: how they are read from the settings under `house`, listed, and called.

#include <memory>
#include <vector>

#include "sim/house/script_context.h"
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

/// The rules that are on in one variant, in the order of their names.
struct RuleSet {
  const Vocabulary* vocabulary = nullptr;
  int seats = 0;
  std::vector<std::shared_ptr<const Rule>> rules{};
  std::vector<int> unrecorded{};  ///< The metrics that the rules which are off would have recorded.
  /// Identifies the rules that only play can show to honor their `players`. Empty if there are none.
  std::string to_try_out{};
};

/// A rule that binds only some players has acted for everyone.
class PlayersIgnored : public lua::ScriptError {
 public:
  using ScriptError::ScriptError;
};

/// Adds the functions that `game` has in every game.
void add_common_verbs(Vocabulary& vocabulary);

/// Declares each rule's settings, and adds to the run's metrics and house rules. Throws InputError.
[[nodiscard]] RuleSet read_rules(const Vocabulary& vocabulary, RunSettings& run, SettingsReader& experiment);

[[nodiscard]] std::vector<ShippedRule> shipped_rules(const Vocabulary& vocabulary);
[[nodiscard]] std::vector<HouseName> reference_of(const Vocabulary& vocabulary);

/// One thread's instances of the rules that are on. It calls them in the order of their names.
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
  /// How often a rule has been asked or told something, in all games so far.
  [[nodiscard]] std::uint64_t calls() const { return calls_; }
  [[nodiscard]] State new_game();

  /// Each rule gets the last one's answer. Unless the answer `counts`, no rule is said to have fired.
  double ask(ScriptContext& context, const Event& question, double usual, const Bounds& bounds, bool counts);

  /// While an offer is open, the rules that have yet to hear of a moment wait their turn on the agenda.
  void announce(ScriptContext& context, const Event& moment);
  void work_through_agenda(ScriptContext& context);

  void write_metrics(const State& state, std::span<int> figures) const;
  void write_memory(const State& state, Sink& sink) const;

 private:
  RuleSet set_;
  std::vector<std::unique_ptr<RuleInstance>> instances_;
  std::uint64_t hooks_ = 0;
  std::uint64_t calls_ = 0;
  std::vector<int> first_figures_;
};

}  // namespace popsim::house
