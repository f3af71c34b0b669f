// The keys of the settings that all games share. Other code builds and reads them here, and spells none.
#pragma once

#include <concepts>
#include <string>
#include <utility>

#include "sim/base/settings/value.h"
#include "sim/base/unicode.h"

namespace popsim::keys {

inline const Key game = {"game"};
inline const Key games = {"games"};
inline const Key seed = {"seed"};
inline const Key precision = {"precision"};
inline const Key seating = {"seating"};
inline const Key players = {"players"};  ///< Their number, or their list.
inline const Key cloud = {"cloud"};
inline const Key time_limit = {"rules", "time_limit"};

/// The names of the settings that a player has in every game.
namespace trait {
inline const std::string name = "name";
inline const std::string team = "team";
inline const std::string strategy = "strategy";
inline const std::string age = "age";
inline const std::string profile = "profile";
inline const std::string handicap = "handicap";
}  // namespace trait

/// How a key names a player.
struct Who {
  /// From 0.
  Who(std::integral auto position) : text(std::to_string(position + 1)) {}
  Who(std::string name) : text(std::move(name)) {}

  std::string text;
};
inline const Who everyone{"all"};
inline const Who any_player{"N"};  ///< In a listing.

[[nodiscard]] inline Key of_player(Who who, std::string trait) {
  return {"players", std::move(who.text), std::move(trait)};
}
[[nodiscard]] inline Key strategy_of(Who who) { return of_player(std::move(who), trait::strategy); }

[[nodiscard]] inline bool is_of_player(const Key& key) { return key.size() > 2 && key.front() == "players"; }
[[nodiscard]] inline bool is_of_everyone(const Key& key) {
  return is_of_player(key) && same_name(key[1], everyone.text);
}
[[nodiscard]] inline bool is_trait(const Key& key, const std::string& trait) {
  return is_of_player(key) && key[2] == trait;
}
/// The same setting of another player. A key that is no player's stays as it is.
[[nodiscard]] inline Key for_player(Key key, Who who) {
  if (is_of_player(key)) key[1] = std::move(who.text);
  return key;
}
/// The player's number or name in a player's key, or the rule's name in a house rule's.
[[nodiscard]] inline const std::string& owner_of(const Key& key) { return key[1]; }

/// One of the game's own rules.
[[nodiscard]] inline Key of_rule(Key within) {
  within.insert(within.begin(), "rules");
  return within;
}
[[nodiscard]] inline bool is_of_rule(const Key& key) { return key.front() == "rules"; }

// A house rule is on or off, has a script, and binds some or all players.
[[nodiscard]] inline Key house_switch(std::string rule) { return {"house", std::move(rule), "on"}; }
[[nodiscard]] inline Key house_script(std::string rule) { return {"house", std::move(rule), "script"}; }
[[nodiscard]] inline Key house_players(std::string rule) { return {"house", std::move(rule), "players"}; }
[[nodiscard]] inline bool is_of_house(const Key& key) { return key.size() > 1 && key.front() == "house"; }
[[nodiscard]] inline bool is_house_switch(const Key& key) {
  return is_of_house(key) && key == house_switch(owner_of(key));
}

}  // namespace popsim::keys
