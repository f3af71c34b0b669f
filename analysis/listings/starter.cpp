// An experiment file that plays a game's defaults, with every setting in a comment.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/experiment/variant.h"
#include "analysis/listings/listings.h"
#include "sim/base/numbers.h"
#include "sim/base/unicode.h"
#include "sim/base/words.h"
#include "sim/play/game_info.h"

namespace popsim {
namespace {

constexpr std::size_t line_width = 100;

std::string comment(const std::string& prose) {
  std::string text;
  std::string line = "#";
  for (const std::string& word : split(prose, ' ')) {
    if (line.size() + 1 + word.size() > line_width) text += std::exchange(line, "#") + '\n';
    line += ' ' + word;
  }
  return text + line + '\n';
}

/// `depth` parts of the key are in the table's heading.
std::string entry(const Setting& setting, std::ptrdiff_t depth, bool is_set = false) {
  const std::string source = letter_of(setting.about.source);
  return comment(fmt::format("{} ({}){}", setting.about.help, setting.range(),
                             source.empty() ? "" : " [" + source + "]")) +
         fmt::format("{}{} = {}\n\n", is_set ? "" : "#",
                     to_toml_key({setting.key.begin() + depth, setting.key.end()}), to_toml(setting.value));
}

std::string experiment_part(const ResolvedSettings& resolved) {
  std::string text;
  std::vector<std::string> tables;
  for (const Setting& setting : resolved.settings) {
    if (setting.is_of_player() || setting.key == keys::game) continue;
    if (setting.key.size() == 1) text += entry(setting, 0);
    if (setting.key.size() > 1) add_once(tables, setting.key.front());
  }
  for (const std::string& table : tables) {
    text += fmt::format("[{}]\n\n", table);
    for (const Setting& setting : resolved.settings) {
      if (setting.key.front() == table) text += entry(setting, 1);
    }
  }
  return text;
}

std::string players_part(const ResolvedSettings& resolved, const RunSettings& run) {
  std::string text =
      comment("One table for each player. The first lists all that a player can have.") + "[[players]]\n\n";
  for (const Setting& setting : resolved.settings) {
    if (!setting.is_of_player() || setting.player() > 0) continue;
    text += entry(setting, 2, setting.key.back() == keys::trait::name || setting.key == keys::strategy_of(0));
  }
  for (const Entrant& player : std::span(run.players).subspan(1))
    text += fmt::format("[[players]]\nname = {}\nstrategy = {}\n\n", to_toml(player.name),
                        to_toml(player.strategy));
  return text;
}

std::string strategies_part(const Game& game) {
  std::string text = comment("The strategies, with the options that each adds to a player's table:");
  for (std::size_t position = 0; const StrategyInfo& strategy : game.strategies()) {
    std::vector<std::string> options;
    for (const Setting& option : game.options_of(position++)) options.push_back(option.key.back());
    text += comment(fmt::format("- {}: {}{}", strategy.name, strategy.help,
                                options.empty() ? "" : " (" + join(options, ", ") + ")"));
  }
  return text;
}

/// Refuses what was more likely meant as an age, a profile, a strategy or several people.
void check_name(const std::string& name, const Game& game, const Origin& origin) {
  const auto refuse = [&](std::string_view cause) {
    origin.refuse(fmt::format("\"{}\" {}", excerpt(name), cause),
                  Hint{"list the players, each child with an age, as in `players` Ann,Bo,Zoe:7"});
  };
  if (name.empty() || parse_number(name) || !is_utf8(name)) refuse("is no name");
  if (std::ranges::count(game.info().profiles, name, &Profile::name) > 0)
    refuse("is a profile, which goes after a name and a colon");
  if (std::ranges::count(game.strategies(), name, &StrategyInfo::name) > 0)
    refuse("is a strategy, not a name");
  const std::vector<std::string> words = split(name, ' ');
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const double last_number = parse_number(name.substr(digits)).value_or(0);
  if (last_number >= youngest_age && last_number < grown_age && digits > 1 &&
      !same_name(trim(name.substr(0, digits)), game.info().player_noun))
    refuse("may end in an age, which needs a colon before it");
  const bool is_person = game.info().player_noun != "team";
  if (name.find_first_of(is_person ? ";=()&/" : ";=()") != std::string::npos ||
      (is_person && std::ranges::count(words, "and") > 0))
    refuse("may be more than a name; put commas between players, + within a team, and a colon before an age");
}

/// One entry for a whole team, in a game whose model gives all of a team's members the same traits.
Value::Map as_one_entry(std::vector<Value::Map> members, const std::string& name, const Origin& origin) {
  for (Value::Map& member : members) member[keys::trait::name] = name;
  if (std::ranges::count(members, members.front()) != std::ssize(members)) {
    origin.refuse(fmt::format(
        "{} differ in age or profile, but in this game a team's members all play alike; give each the same, "
        "or leave out those who add little",
        name));
  }
  members.front()["team_size"] = static_cast<int>(members.size());
  return members.front();
}

/// Reads Ann,Mum+Ella:4. An age or a profile is of the one person before it.
Value::List players_in(const Value& family, const Variant& usual) {
  const auto& list = family.as<std::string>();
  // Once any team is listed by its members, a lone name is a team of one.
  const bool counts_members =
      list.find('+') != std::string::npos && usual.resolved_settings().traits_of(0).contains("team_size");
  Value::List players;
  for (const std::string& entry : split(list, ',')) {
    std::vector<Value::Map> members;
    std::vector<std::string> names;
    for (const std::string& text : split(entry, '+')) {
      members.push_back(person_in(text, *usual.run_settings().game, family.origin()));
      names.push_back(to_plain(members.back().at(keys::trait::name)));
    }
    if (counts_members) {
      players.emplace_back(as_one_entry(std::move(members), listed(names, "and"), family.origin()));
      continue;
    }
    for (Value::Map& member : members) {
      if (names.size() > 1) member[keys::trait::team] = listed(names, "and");
      players.emplace_back(std::move(member));
    }
  }
  return players;
}

std::string family_file(const Variant& usual, const Value& family, const std::string& how_to_run) {
  const Value::List players = players_in(family, usual);
  std::string lines;
  for (const Value& person : players) {
    lines += "  { name = " + to_toml(*person.find(keys::trait::name));
    for (const auto& [key, value] : person.as<Value::Map>())
      lines += key == keys::trait::name ? "" : fmt::format(", {} = {}", key, to_toml(value));
    lines += " },\n";
  }
  static_cast<void>(usual.with("", {{keys::players, Value(players).from(family.origin())}}));
  return fmt::format(
      "# Our table for {0}. To even it out:\n#\n#   {1}\n#\n"
      "# A child needs an age. popsim settings {2} lists all else that a player can have.\n\n"
      "game = {3}\nplayers = [\n{4}]\n",
      usual.info().title, printable(how_to_run), usual.info().name, to_toml(usual.info().name), lines);
}

}  // namespace

Value::Map person_in(std::string_view text, const Game& game, const Origin& origin) {
  const std::vector<std::string> parts = split(text, ':');
  const std::string name(trim(parts.front()));
  check_name(name, game, origin);
  Value::Map person = {{keys::trait::name, name}};
  int ages = 0;
  for (const std::string& part : std::span(parts).subspan(1)) {
    const std::string trait(trim(part));
    if (trait.empty())
      origin.refuse(fmt::format("{} has a colon with nothing after it; give an age or a profile", name));
    const auto age = parse_number(trait);
    ages += static_cast<int>(age || std::ranges::any_of(game.info().profiles, [&](const Profile& profile) {
                               return same_name(profile.name, trait) &&
                                      profile.traits.find(keys::trait::age) != nullptr;
                             }));
    const bool is_new =
        person.emplace(age ? keys::trait::age : keys::trait::profile, age ? Value(*age) : Value(trait))
            .second;
    if (ages > 1 || !is_new)
      origin.refuse(fmt::format("{} has two {}; give one", name, ages > 1 ? "ages" : "profiles"));
  }
  return person;
}

InitRequest InitRequest::read(OptionReader& options) {
  return {{},
          options.operands("GAME_AND_FILE"),
          options.text("players", "NAMES",
                       "write a short file of these people, each perhaps with an age or a profile, and with "
                       "+ within a team: Ann,Bo,Zoe:7"),
          options.front_end()};
}

Lookup look_up(const Catalog& catalog, const InitRequest& request) {
  const Game& game = named_game(catalog, request.game_and_file, "init", "a file to write");
  const Variant variant = default_variant(game);
  const ResolvedSettings resolved = variant.resolved_settings();
  const std::string file =
      request.game_and_file.size() > 1 ? request.game_and_file.back() : game.info().name + ".toml";
  const std::string named = file == "-" ? "FILE" : file;
  const FollowUp next =
      request.family ? FollowUp{"Even out the table with", {"balance", {named}, {{"out", {"game-night"}}}}}
                     : FollowUp{"Edit it, then play it with", {"run", {named}}};
  const std::string how_to_run = request.front_end.how_to_ask(next.request);
  Answer answer;
  if (file != "-") {
    answer.document_file = file;
    answer.say(Role::verdict, "Wrote " + file + ".", next);
  }
  if (request.family) {
    answer.document = family_file(variant, *request.family, how_to_run);
    return {{}, std::move(answer)};
  }
  answer.document = fmt::format(
      "# An experiment with {}. To play it:\n#\n#   {}\n#\n"
      "# Every setting is shown at its default. To change one, remove the # in front of it.\n"
      "# A default is [R] from a rulebook, [A] assumed, [H] a house rule left off, or [L] a safety limit.\n\n"
      "game = {}\n\n{}{}{}",
      game.info().title, printable(how_to_run), to_toml(game.info().name), experiment_part(resolved),
      players_part(resolved, variant.run_settings()), strategies_part(game));
  return {{}, std::move(answer)};
}

}  // namespace popsim
