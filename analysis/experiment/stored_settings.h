// What the files that popsim writes hold of a variant's settings. None spells out a trait that an age or a
// profile filled in, since the trait would then override a change of that age or profile.
#pragma once

#include "analysis/experiment/variant.h"

namespace popsim {

/// What the user gave and what a study changed, for a file that is meant to be edited.
[[nodiscard]] Value given_settings(const Variant& variant);

/// Those and the defaults, for a record that must outlast a change of the defaults.
[[nodiscard]] Value recorded_settings(const Variant& variant);

/// By dotted key. A list of players is given by its length, and each player's settings by the player's
/// number.
using FlatSettings = std::map<std::string, Value>;
[[nodiscard]] FlatSettings flat_settings(const Value& tree);
[[nodiscard]] FlatSettings flat_settings(const Variant& variant);

/// The settings that `own` has otherwise than `other`. One that it lacks is an empty table.
[[nodiscard]] FlatSettings departures_of(const FlatSettings& own, const FlatSettings& other);

/// Every trait that some age or profile of a game fills in. The values mean nothing.
[[nodiscard]] Value fillable_traits(const GameInfo& info);

/// Whether a player has the very traits that their age and profile stand for. Players count from 0.
[[nodiscard]] bool is_typical(const Variant& variant, int player);

/// The names of the settings that a player can have as a handicap.
[[nodiscard]] std::vector<std::string> handicap_names(const ResolvedSettings& resolved);

/// Of a setting that is declared as a handicap.
[[nodiscard]] inline const HandicapRange& handicap_of(const Setting& setting) {
  return setting.about.role.handicap.value();  // NOLINT(bugprone-unchecked-optional-access): callers check
}

/// Whether it gives its player a handicap.
[[nodiscard]] inline bool is_a_handicap(const Setting& setting) {
  return setting.about.role.handicap && setting.value != setting.fallback &&
         setting.value != Value(setting.about.role.handicap->level);
}

}  // namespace popsim
