#pragma once

// What a game tells the rest of popsim about itself.

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "sim/base/settings/setting.h"
#include "sim/play/events.h"

namespace popsim {

/// A figure that a game counts in each play, besides those that all games have.
struct OwnMetric {
  enum class Kind : std::uint8_t {
    rate,   ///< 0 or 1 in each game.
    mean,   ///< A count, averaged over games.
    ratio,  ///< A count's total, over the total of the metric named in `per`.
  };

  std::string name;
  Kind kind = Kind::mean;
  std::string help;
  std::string per{};
  std::string label{};  ///< For people, in the plural: "steals". If it is empty, the name serves.
  int parts = 1;        ///< A game's figure counts in these parts of one, so that it can hold a fraction.
  /// Whether a game may leave it at `not_recorded`. Only the games that record it are averaged.
  bool is_optional = false;
  bool is_detail = false;  ///< Whether it only breaks down another figure, and so makes a poor headline.
};

/// Traits for a kind of player, used where the user gives none.
struct Profile {
  std::string name;
  std::string help;
  Value traits;
};

/// What the rest of popsim knows of a game.
struct GameInfo {
  std::string name;   ///< As typed: "chef".
  std::string title;  ///< As on the box.
  std::string step;   ///< What `length` counts, in the singular.
  std::string limit;  ///< The setting whose limit leaves a game unfinished.
  int min_players = 2;
  int max_players = 2;
  int usual_players = 2;
  std::vector<Profile> profiles;   ///< Besides "adult", which is the defaults.
  std::vector<OwnMetric> metrics;  ///< In the order of Ending::own.
  /// A child's or an older adult's traits, used where neither the user nor a profile gives them. Without it,
  /// players have no age.
  Value (*traits_at_age)(int age) = nullptr;
  std::string player_noun = "player";          ///< Who has a seat: "team" where several people share one.
  std::span<const EventType* const> events{};  ///< Besides common_events::all.
};

// For GameInfo::traits_at_age.

inline constexpr int youngest_age = 4;
/// From the one age up to the other, a player has the default traits.
inline constexpr int grown_age = 15;
inline constexpr int slowing_age = 50;
constexpr bool fills_in_traits(double age) { return age < grown_age || age > slowing_age; }

struct TraitAtAge {
  int age = 0;
  double value = 0;
};

/// A trait at any age, on straight lines between these, which are in order of age.
[[nodiscard]] double trait_at(int age, std::initializer_list<TraitAtAge> known);

/// Knowledge of movies at any age, in log-odds.
[[nodiscard]] double movie_skill_at(int age);

/// The profile `ageN`, which is short for that age.
[[nodiscard]] Profile age_profile(int age, std::string help);

/// A rule script that is built into the program.
struct ShippedRule {
  std::string name;
  std::string says;  ///< With the default options filled in.
  std::vector<Setting> options;
  std::string source;
};

/// Something that a rule script can define, call or read.
struct HouseName {
  enum class Kind : std::uint8_t {
    question,
    moment,
    verb,         ///< Of `game`, at a moment.
    function,     ///< Of `game`, in a question too.
    field,        ///< Of `game`.
    answers,      ///< What a choice may have in place of a list of words.
    place,        ///< Where pieces lie.
    declaration,  ///< A name for the top of a script.
    noun,         ///< A type, such as that of the words for a card.
  };

  Kind kind = Kind::question;
  std::string signature;  ///< "row_size(game, seat, usual)", "game.draw(seat[, count])", "game.scores"
  std::string help;
  std::string type{};  ///< As the Lua language server writes it. Answers and places have none.
};

}  // namespace popsim
