#include "analysis/experiment/variant.h"

#include <fmt/core.h>

#include <limits>

#include "analysis/experiment/cloud.h"
#include "analysis/experiment/labels.h"
#include "analysis/experiment/stored_settings.h"

namespace popsim {
namespace {

RunSettings read_run_settings(const Game& game, SettingsReader& experiment) {
  RunSettings run;
  run.game = &game;
  experiment.one_of("game", 0, {game.info().name}, {Source::user, "the game to play"});
  run.games = experiment.count("games", 1'000'000, 1, max_games, {Source::user, "games to play"});
  run.seed = read_seed(experiment);
  run.shuffles_seats = experiment.one_of("seating", 0, {"shuffle", "fixed"},
                                         {Source::user,
                                          "seat the players anew for each game, or in order",
                                          {},
                                          {"seating", {"{} seats", {{"shuffle", "shuffled seats"}}}}}) == 0;
  run.precision =
      experiment.number("precision", 0, {0, 0.5},
                        {Source::user, "if above 0, stop once every win rate is known to within this"});
  PosteriorSample::read(experiment);
  experiment.skip("players");
  return run;
}

std::string read_name(SettingsReader& player, const std::vector<Entrant>& earlier) {
  std::string name =
      player.text("name", default_player_name(earlier.size()), {Source::user, "the name in all output"});
  if (trim(name).empty() || name.size() > 200 || name.find('\0') != std::string::npos) {
    player.refuse({"name"}, "a player's name is empty, over 200 bytes or not text; give another");
  }
  const bool is_a_number = name.size() == 1 && name[0] >= '1' && name[0] <= '0' + max_players;
  if (same_name(name, "all") || (is_a_number && name != std::to_string(earlier.size() + 1))) {
    player.refuse(
        {"name"},
        fmt::format("players.{0} means {1}, so another player can't be named {0}; give another name", name,
                    is_a_number ? "player number " + name : "everyone"));
  }
  for (const Entrant& other : earlier) {
    if (same_name(other.name, name))
      player.refuse({"name"}, fmt::format("two players are named {}; rename one", name));
  }
  return name;
}

/// Whether a table has an entry for each of another's, at any depth.
bool covers(const Value& table, const Value& other) {
  return !other.is<Value::Map>() || std::ranges::all_of(other.as<Value::Map>(), [&](const auto& entry) {
    return table.find(entry.first) != nullptr && covers(*table.find(entry.first), entry.second);
  });
}

/// An age or a profile fills in only the `traits` that aren't given. Someone who tries one from the command
/// line expects it to tell. So does someone who edits it in a file that spells out every trait.
void warn_if_overridden(SettingsReader& player, const Value& given, const GameInfo& info,
                        const std::string& key, const Value& traits) {
  const Value* chosen = given.find(key);
  if (chosen == nullptr) return;
  Value wanted = given;
  wanted.merge(traits);
  Value filled = traits;
  if (chosen->origin().is_flag()) {
    filled = key == "age" ? info.traits_at_age(youngest_age) : fillable_traits(info);
  } else if (wanted == given || !covers(given, traits)) {
    return;
  }
  std::vector<std::string> names;
  for (const auto& [name, value] : filled.as<Value::Map>()) {
    if (const Value* own = given.find(name); own != nullptr && !own->origin().is_flag())
      names.push_back(name);
  }
  if (names.empty()) return;
  player.warn(chosen->origin().say(
      fmt::format("{} = {} is not played where the file gives {}; remove those from it, or set them too", key,
                  to_toml(*chosen), listed(names, "and"))));
}

/// Traits that were fitted to a score sheet are meant to come first, so `is_fitted` brings no warning of
/// that.
void read_profile_and_age(SettingsReader& player, const Value& given, const GameInfo& info, bool is_fitted) {
  std::vector<std::string> names = {"adult"};
  for (const Profile& profile : info.profiles) names.push_back(profile.name);
  const std::size_t chosen = player.one_of(
      "profile", 0, names,
      {Source::assumed, "fills in the traits that are not given", {}, {"profile", {"the profile {}"}}});
  const Value profile = chosen > 0 ? info.profiles[chosen - 1].traits : Value();
  player.use_profile(profile);
  warn_if_overridden(player, given, info, "profile", is_fitted ? Value() : profile);
  if (info.traits_at_age == nullptr) return;

  const int age =
      player.integer("age", 18, {youngest_age, 120},
                     {Source::user,
                      fmt::format("in years; below {} or above {}, it fills in the traits that are not given",
                                  grown_age, slowing_age),
                      {},
                      {"age", {"an age of {}"}}});
  Value traits = fills_in_traits(age) ? info.traits_at_age(age) : Value();
  traits.merge(profile);
  warn_if_overridden(player, given, info, "age", is_fitted || !fills_in_traits(age) ? Value() : traits);
  player.use_profile(std::move(traits));
}

/// The strategies that have an option of this name.
std::vector<std::string> strategies_with(const Game& game, const std::string& option) {
  std::vector<std::string> names;
  const std::vector<StrategyInfo> strategies = game.strategies();
  for (std::size_t at = 0; at < strategies.size(); ++at) {
    if (std::ranges::count(game.options_of(at), keys::of_player(0, option), &Setting::key) > 0)
      names.push_back(strategies[at].name);
  }
  return names;
}

void refuse_unread(const Game& game, const SettingsReader& player, const GivenPlayer& given,
                   const ResolvedSettings& resolved) {
  for (const auto& [key, value] : player.unread()) {
    const std::vector<std::string> owners = strategies_with(game, key.front());
    const bool someone_has_it =
        std::ranges::any_of(resolved.settings, [&name = key.front()](const Setting& setting) {
          return setting.key.size() == 3 && keys::is_trait(setting.key, name);
        });
    if (given.optional.contains(key.front()) && (someone_has_it || !owners.empty())) continue;
    if (owners.empty()) player.refuse_unknown(key, *value);
    value->origin().refuse(
        fmt::format("{} is an option of {}, not of this player's strategy; remove it, or change the strategy",
                    key.front(), listed(owners, "and")));
  }
}

std::unique_ptr<Setup> read_setup(const Game& game, const Draft& draft, ResolvedSettings& resolved) {
  const GameInfo& info = game.info();
  SettingsReader experiment(draft.settings(), resolved);
  RunSettings run = read_run_settings(game, experiment);

  const std::vector<GivenPlayer> given = draft.players(info.usual_players);
  if (std::ssize(given) < info.min_players || std::ssize(given) > info.max_players) {
    const std::string range = info.min_players == info.max_players
                                  ? std::to_string(info.min_players)
                                  : fmt::format("{} to {}", info.min_players, info.max_players);
    experiment.refuse({"players"},
                      fmt::format("{} can't be played by {}; give {} {}s", info.name,
                                  counted(given.size(), info.player_noun), range, info.player_noun));
  }
  const Value* cloud = experiment.peek("cloud");
  std::vector<SettingsReader> players;
  for (const GivenPlayer& player : given) {
    SettingsReader& reader =
        players.emplace_back(player.settings, resolved, Key{"players", std::to_string(players.size() + 1)});
    run.players.push_back({read_name(reader, run.players), ""});
    read_profile_and_age(reader, player.settings, info, cloud != nullptr && *cloud != Value(""));
  }

  return game.read(std::move(run), experiment, players, [&] {
    for (const auto& [key, value] : experiment.unread()) experiment.refuse_unknown(key, *value);
    for (std::size_t at = 0; at < players.size(); ++at) refuse_unread(game, players[at], given[at], resolved);
  });
}

}  // namespace

std::uint64_t read_seed(SettingsReader& experiment) {
  return experiment.count("seed", 1, 0, std::numeric_limits<std::int64_t>::max(),
                          {Source::user, "the same seed deals the same games"});
}

const Game& game_of(const Draft& draft, const Catalog& catalog) {
  const Value* name = draft.settings().find("game");
  if (name == nullptr) {
    draft.settings().origin().refuse(fmt::format(
        "no game is named; put a line such as game = \"{}\" at the top of the file, above any [table]",
        catalog.names().front()));
  }
  const Game* game = catalog.find(trim(to_plain(*name)));
  if (game == nullptr) {
    name->origin().refuse(fmt::format("unknown game {}; {}", excerpt(to_plain(*name)),
                                      suggestion(to_plain(*name), catalog.names())));
  }
  return *game;
}

Variant default_variant(const Game& game) {
  Variant variant{.name = "base", .varied = {}, .draft = {}, .setup = {}, .source = game.info().name};
  variant.resolve(game);
  return variant;
}

void Variant::change(const Assignment& assignment) {
  draft.set(assignment.key, assignment.value);
  std::erase_if(last_changes, [&](const Assignment& earlier) { return earlier.key == assignment.key; });
  last_changes.push_back(assignment);
}

ResolvedSettings Variant::resolve(const Game& game) {
  ResolvedSettings resolved;
  resolved.cache = cache;
  setup = read_setup(game, draft, resolved);
  inputs = resolved.inputs;
  phrases.clear();
  for (const Assignment& each : varied) phrases.push_back(phrase_of(each, resolved, run_settings()));
  return resolved;
}

std::string Variant::own_name() const {
  const std::string axes = name_of(varied);
  return name.ends_with(axes) ? std::string(trim(name.substr(0, name.size() - axes.size()))) : name;
}

std::vector<std::string> Variant::words() const {
  const std::string own = own_name();
  std::vector<std::string> all = own == name ? std::vector<std::string>{} : phrases;
  if (!own.empty()) all.insert(all.begin(), '"' + own + '"');
  return all;
}

std::string Variant::label() const { return own_name() == name ? name : together(words()); }

Variant Variant::varying(const std::vector<Assignment>& changes) const {
  Variant variant = *this;
  variant.varied = changes;
  return variant.with(changes.empty() ? name : name_of(changes), changes);
}

ResolvedSettings Variant::resolved_settings() const {
  ResolvedSettings resolved;
  resolved.cache = cache;
  static_cast<void>(read_setup(*run_settings().game, draft, resolved));
  return resolved;
}

Variant Variant::with(std::string new_name, const std::vector<Assignment>& changes) const {
  Variant variant = *this;
  variant.name = std::move(new_name);
  for (const Assignment& assignment : changes) variant.change(assignment);
  variant.resolve(*run_settings().game);
  return variant;
}

Variant Variant::with_equals(std::string new_name, const Value::List& strategies) const {
  Variant variant = *this;
  variant.draft.forget_individuals();
  std::vector<Assignment> changes = {{keys::players, strategies}};
  for (const Setting& setting : resolved_settings().settings) {
    const Key& key = setting.key;
    if (keys::is_of_house(key) && key == keys::house_players(keys::owner_of(key)) && setting.value != "all")
      changes.insert(changes.end(), {{keys::house_switch(keys::owner_of(key)), false}, {key, "all"}});
  }
  return variant.with(std::move(new_name), changes);
}

std::string name_of(const std::vector<Assignment>& changes) {
  std::string name;
  for (const auto& [key, value] : changes)
    name += (name.empty() ? "" : " ") + join(key, ".") + "=" + to_plain(value);
  return name;
}

}  // namespace popsim
