#include "analysis/experiment/draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/numbers.h"
#include "sim/base/settings/reader.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"

namespace popsim {
namespace {

constexpr std::string_view everyone = "all";

std::vector<GivenPlayer> listed_players(const Value& given) {
  Value::List entries;
  if (given.is<Value::List>()) {
    entries = given.as<Value::List>();
  } else if (given.is<std::string>() && given.origin().is_flag()) {
    for (const std::string& name : split(given.as<std::string>(), ',')) {
      entries.push_back(Value(std::string(trim(name))).from(given.origin()));
    }
  } else if (given.is_number()) {
    // The game gives its own limits later. This one only keeps a huge count from being built.
    const double count = given.number();
    if (count < 0 || count > 1000 || count != std::floor(count)) {
      given.origin().refuse(
          fmt::format("players can't be {}; give a whole number from 2 to 8", to_toml(given)));
    }
    entries.assign(static_cast<std::size_t>(count), Value().from(given.origin()));
  } else {
    given.origin().refuse(
        fmt::format("players can't be {}; give a count, a list of strategies or [[players]] tables",
                    excerpt(to_toml(given))));
  }

  std::vector<GivenPlayer> players;
  for (const Value& entry : entries) {
    if (!entry.is<Value::Map>() && !entry.is<std::string>()) {
      entry.origin().refuse(
          fmt::format("a player can't be {}; give a strategy's name or a table", excerpt(to_toml(entry))));
    }
    players.push_back({entry.is<Value::Map>() ? entry : Value::nested({"strategy"}, entry), {}});
  }
  return players;
}

std::vector<std::string> names_of(const std::vector<GivenPlayer>& players) {
  std::vector<std::string> names;
  for (const GivenPlayer& player : players) {
    const Value* name = player.settings.find("name");
    names.push_back(name != nullptr ? to_plain(*name) : default_player_name(names.size()));
  }
  return names;
}

void apply(GivenPlayer& player, const Value& traits, bool to_everyone) {
  if (traits.find("strategy") != nullptr) {
    for (const auto& [name, value] : player.settings.as<Value::Map>()) player.optional.insert(name);
  }
  for (const auto& [name, value] : traits.as<Value::Map>()) {
    if (to_everyone) {
      player.optional.insert(name);
    } else {
      player.optional.erase(name);
    }
  }
  player.settings.merge(traits);
}

}  // namespace

void Draft::add(const Value& layer, bool is_change) {
  const Value* players = layer.find("players");
  if (players == nullptr || !players->is<Value::Map>()) {
    if (players != nullptr) {
      std::erase_if(player_changes_, [](const PlayerChange& change) { return !change.outlives_list; });
      for (PlayerChange& change : player_changes_) change.predates_list = true;
    }
    settings_.merge(layer);
    return;
  }

  const auto first = static_cast<std::ptrdiff_t>(player_changes_.size());
  for (const auto& [who, traits] : players->as<Value::Map>()) {
    if (!traits.is<Value::Map>()) {
      traits.origin().refuse(fmt::format(
          "players.{0} needs a player and a setting, as in players.all.{0} or players.2.strategy; in a file, "
          "start each player with [[players]]",
          excerpt(who)));
    }
    // Within one layer a named player's value wins over everyone's, whatever the order of the keys.
    const bool is_everyone = same_name(who, everyone);
    player_changes_.insert(is_everyone ? player_changes_.begin() + first : player_changes_.end(),
                           {is_everyone ? std::string(everyone) : who, traits, is_change || is_everyone});
  }
  Value rest = layer;
  rest.as<Value::Map>().erase("players");
  settings_.merge(rest);
}

void Draft::forget_individuals() {
  std::erase_if(player_changes_, [](const PlayerChange& change) { return change.who != everyone; });
}

std::vector<GivenPlayer> Draft::players(int usual) const {
  const Value* given = settings_.find("players");
  const std::vector<GivenPlayer> list = listed_players(given != nullptr ? *given : Value(usual));
  std::vector<GivenPlayer> players = list;
  for (const PlayerChange& change : player_changes_) {
    const bool to_everyone = change.who == everyone;
    const std::size_t first =
        to_everyone ? 0 : find_player(change.who, names_of(players), change.traits.origin());
    for (std::size_t at = first; at < (to_everyone ? players.size() : first + 1); ++at) {
      apply(players[at], change.traits, to_everyone);
      if (change.predates_list) apply(players[at], list[at].settings, false);
    }
  }
  return players;
}

}  // namespace popsim
