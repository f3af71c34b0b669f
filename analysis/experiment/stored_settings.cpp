#include "analysis/experiment/stored_settings.h"

#include <algorithm>

#include "analysis/experiment/paths.h"

namespace popsim {
namespace {

/// Flavors and genres may be given in any letter case.
const Value* given_entry(const Value* given, const std::string& name) {
  if (given == nullptr || !given->is<Value::Map>()) return nullptr;
  if (const Value* exact = given->find(name)) return exact;
  for (const auto& [key, value] : given->as<Value::Map>()) {
    if (same_name(key, name)) return &value;
  }
  return nullptr;
}

/// Removes from a table each of the `optional` entries that was not given.
void drop_ungiven(Value& table, const Value& optional, const Value* given) {
  auto& entries = table.as<Value::Map>();
  for (const auto& [name, inner] : optional.as<Value::Map>()) {
    const auto entry = entries.find(name);
    if (entry == entries.end()) continue;
    const Value* own = given_entry(given, name);
    const bool is_table = inner.is<Value::Map>() && entry->second.is<Value::Map>();
    if (is_table) drop_ungiven(entry->second, inner, own);
    if (own == nullptr && (!is_table || entry->second.as<Value::Map>().empty())) entries.erase(entry);
  }
}

/// An age whose every trait is given, as by a fit, would look as if changing it did something.
void drop_idle_age(Value& player, const GameInfo& info) {
  if (player.find("age") == nullptr) return;
  Value filled = info.traits_at_age(youngest_age);
  filled.merge(player);
  if (filled == player) player.as<Value::Map>().erase("age");
}

/// Where the user gave no games, a command chooses them, and they must not pass for the user's own cap.
void drop_chosen_games(Value& settings, const Variant& variant) {
  const Value* games = variant.draft.settings().find("games");
  if (games != nullptr && !games->origin().is_known()) settings.as<Value::Map>().erase("games");
}

Value checked_settings(const Variant& variant) {
  const ResolvedSettings resolved = variant.resolved_settings();
  return with_kept_names(resolved.values(), resolved.inputs);
}

Value::List& players_in(Value& settings) { return settings.as<Value::Map>().at("players").as<Value::List>(); }

void flatten(const Value& tree, const std::string& key, FlatSettings& flat) {
  if (tree.is<Value::Map>()) {
    for (const auto& [name, item] : tree.as<Value::Map>())
      flatten(item, key.empty() ? name : join({key, name}, "."), flat);
  } else if (key == "players" && tree.is<Value::List>()) {
    flat[key] = std::int64_t{std::ssize(tree.as<Value::List>())};
    for (int number = 1; const Value& player : tree.as<Value::List>())
      flatten(player, "players." + std::to_string(number++), flat);
  } else {
    flat[key] = tree;
  }
}

}  // namespace

Value given_settings(const Variant& variant) {
  Value settings = checked_settings(variant);
  Value::List players = std::move(players_in(settings));
  const std::vector<GivenPlayer> given = variant.draft.players(variant.info().usual_players);
  for (std::size_t at = 0; at < players.size(); ++at) {
    drop_ungiven(players[at], Value(players[at]), &given[at].settings);
    drop_idle_age(players[at], variant.info());
  }
  drop_ungiven(settings, Value(settings), &variant.draft.settings());
  drop_chosen_games(settings, variant);
  settings.merge(Value::Map{{"game", variant.info().name}, {"players", std::move(players)}});
  return settings;
}

Value recorded_settings(const Variant& variant) {
  Value settings = checked_settings(variant);
  if (variant.run_settings().precision > 0) drop_chosen_games(settings, variant);
  const Value fillable = fillable_traits(variant.info());
  const std::vector<GivenPlayer> given = variant.draft.players(variant.info().usual_players);
  for (std::size_t at = 0; at < given.size(); ++at)
    drop_ungiven(players_in(settings)[at], fillable, &given[at].settings);
  return settings;
}

FlatSettings flat_settings(const Value& tree) {
  FlatSettings flat;
  flatten(tree, "", flat);
  return flat;
}

FlatSettings flat_settings(const Variant& variant) { return flat_settings(checked_settings(variant)); }

FlatSettings departures_of(const FlatSettings& own, const FlatSettings& other) {
  FlatSettings departures;
  for (const auto& [key, value] : own) {
    if (!other.contains(key) || other.at(key) != value) departures[key] = value;
  }
  for (const auto& [key, value] : other) {
    if (!own.contains(key)) departures[key] = Value();
  }
  return departures;
}

Value fillable_traits(const GameInfo& info) {
  Value traits = info.traits_at_age != nullptr ? info.traits_at_age(youngest_age) : Value();
  for (const Profile& profile : info.profiles) traits.merge(profile.traits);
  return traits;
}

std::vector<std::string> handicap_names(const ResolvedSettings& resolved) {
  std::vector<std::string> names;
  for (const Setting& setting : resolved.settings) {
    if (setting.about.role.handicap && setting.player() == 0) names.push_back(setting.key.back());
  }
  return names;
}

bool is_typical(const Variant& variant, int player) {
  const Value played = variant.resolved_settings().traits_of(player);
  const GameInfo& info = variant.info();
  Value typical = played;
  if (const Value* age = played.find("age"); age != nullptr && fills_in_traits(age->number()))
    typical.merge(info.traits_at_age(static_cast<int>(age->number())));
  for (const Profile& profile : info.profiles) {
    if (*played.find("profile") == Value(profile.name) && profile.traits.find("age") == nullptr)
      typical.merge(profile.traits);
  }
  return typical == played;
}

}  // namespace popsim
