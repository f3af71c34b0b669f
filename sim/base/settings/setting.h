#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/files.h"
#include "sim/base/settings/keys.h"
#include "sim/base/settings/value.h"

namespace popsim {

/// Words for a value. In a pattern, {} is the value without its sign, {s} is a plural's ending, {time} is
/// milliseconds in words, and {%} is a share as a percentage.
struct Phrase {
  std::string pattern{};  ///< "rows of {} card{s}"
  /// Other patterns for single values, such as "0" or "true". The one under "-" serves every negative number.
  std::vector<std::pair<std::string, std::string>> exceptions{};

  /// Empty if no pattern fits the value.
  [[nodiscard]] std::string of(const Value& value) const;
};

/// How a setting is spoken of at the table.
struct Phrasing {
  std::string label{};  ///< "row size". If it is empty, the key's words serve.
  Phrase phrase{};      ///< What follows "with". If none fits, the label and the value serve.
};

/// "pop limit" for pop_limit.
[[nodiscard]] std::string as_words(std::string_view identifier);

/// Why a setting has its default.
enum class Source : std::uint8_t {
  rulebook,
  assumed,
  house_rule,
  safety_limit,
  user,  ///< It is no fact about the game: the seed, a name, a strategy's option.
};

struct Limits {
  double low = 0;
  double high = 0;
};

/// The values of a player's setting that can even out a table.
struct HandicapRange {
  int hardest = 0;
  int easiest = 0;
  int step = 1;
  int level = 0;               ///< The value that is no handicap, which the default stands for.
  Phrase deed{};               ///< What the player then does. [s] ends a verb: "start[s] with {} point{s}".
  bool is_on_request = false;  ///< Whether it is offered only if it is asked for by name.
  std::vector<int> round_values{};  ///< If any, the only ones in the range that are offered, besides `level`.
};

/// What the studies must know of a setting, if anything.
struct SettingRole {
  std::string needs{};  ///< A metric. Where that is 0, the setting never came into play.
  std::string caps{};   ///< Of a strategy's option: the rule on which it is the player's own limit.
  std::optional<HandicapRange> handicap{};
  Value::List shorter_games{};  ///< Values to try when a game must be shorter.
  /// Of a rule that a table can change with what the box holds: the values that a search for a fix tries.
  Value::List alternatives{};
};

/// What a declaration says of a setting, besides its key, default and limits.
struct About {
  Source source = Source::user;
  std::string help;
  /// What an assumed setting might really be: a number's lowest and highest, else the alternatives.
  Value::List plausible{};
  Phrasing words{};
  SettingRole role{};
};

/// One declared setting, and the value that it has in one variant.
struct Setting {
  enum class Kind : std::uint8_t { boolean, integer, number, choice, text, structure };

  Key key;  ///< A player's begins with "players" and the player's number.
  Kind kind = Kind::structure;
  Value fallback;  ///< The default, before any profile.
  About about;
  Limits limits{};                     ///< Of an integer or a number.
  std::vector<std::string> choices{};  ///< Of a choice.
  std::string shape{};                 ///< Of a structure, in words.
  Value value{};

  [[nodiscard]] bool is_numeric() const { return kind == Kind::integer || kind == Kind::number; }
  [[nodiscard]] bool is_of_player() const { return keys::is_of_player(key); }
  /// Whose it is, from 0.
  [[nodiscard]] int player() const { return std::stoi(key[1]) - 1; }

  /// The values that it takes, in words: "1 to 12", "basic or advanced".
  [[nodiscard]] std::string range() const;
};

/// All that reading one variant's settings found.
struct ResolvedSettings {
  std::vector<Setting> settings;
  std::map<std::string, std::string> inputs;  ///< The digest of each file that a setting names.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;  ///< For the user, on standard error.
  std::shared_ptr<InputCache> cache = std::make_shared<InputCache>();

  /// Null if there is no such setting. A player's key has the player's number.
  [[nodiscard]] const Setting* find(const Key& key) const;
  /// The values of one player's settings, by name. Players count from 0.
  [[nodiscard]] Value::Map traits_of(int player) const;
  /// Every setting's value, as an experiment file would hold them.
  [[nodiscard]] Value values() const;
};

/// "R", "A", "H" or "L", and nothing for Source::user.
[[nodiscard]] std::string letter_of(Source source);

/// The name of a player who is given none.
[[nodiscard]] std::string default_player_name(std::size_t position);

/// The position of the player that `who` means, by number or by name. Throws InputError if none.
[[nodiscard]] std::size_t find_player(std::string_view who, const std::vector<std::string>& names,
                                      const Origin& origin);

}  // namespace popsim
