#pragma once

// The settings under `house`, and the lists behind `popsim rules`.

#include <memory>
#include <vector>

#include "sim/house/script_context.h"
#include "sim/lua/sandbox.h"
#include "sim/play/game.h"

namespace popsim::house {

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

}  // namespace popsim::house
